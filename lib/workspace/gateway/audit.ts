import type { RunVerdict } from '../../judges/verdict';
import type { AbandonedRun } from '../../store/abandoned';
import { saveRunEnding } from '../../store/runs';
import { getErrorMessage } from '../../support/errors';
import type { RunEvent } from '../../trace/events';
import { createTranscriptMask, type TranscriptMask } from '../../trace/mask';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

/** Throws only if the database fails. A record that the rules fail on is unassessed. */
export async function auditGatewayRecord(
  workspace: Workspace,
  versionId: string,
  { events, earlier, mask }: { events: readonly RunEvent[]; earlier?: readonly RunEvent[]; mask: TranscriptMask },
): Promise<RunVerdict> {
  // The transcript judge's table of languages is slow to load.
  const { judgeGatewayConnection } = await import('../../judges/transcript/connection');
  const graph = await loadCatalogueGraph(workspace, versionId);
  try {
    return judgeGatewayConnection(graph, events, mask, earlier);
  } catch (error) {
    const reason = `The audit failed: ${mask.text(getErrorMessage(error))}`;
    return { judge: 'evidence', outcome: 'unassessed', evidence: [], citations: [], unassessed: [{ reason }] };
  }
}

/** Audits what a gateway had stored when it died. Pseudonyms look like credentials, so a leak still shows. */
export async function finishAbandonedRecord(workspace: Workspace, run: AbandonedRun): Promise<void> {
  const unread = run.stored - run.events.length;
  const reason =
    unread > 0
      ? 'The gateway stopped before it had audited this record, which was then too large to audit whole.'
      : 'The gateway stopped without closing it, so its last calls may be missing.';
  // Placeholders that keep the positions of the unread events, which stay stored as they are.
  const gaps = Array<RunEvent>(unread).fill({ type: 'note', text: '' });
  const events: RunEvent[] = [...run.events, ...gaps, { type: 'unread', place: 'The end of the connection', reason }];
  const mask = createTranscriptMask({ instructions: '', events }, 'credentials');
  const verdict = await auditGatewayRecord(workspace, run.versionId, { events, mask });
  await saveRunEnding(workspace.database, run, { events, verdict }, run.stored);
}

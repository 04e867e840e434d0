import { win32 } from 'node:path';
import { countBy, once, uniq } from 'es-toolkit';
import type { Service } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import { isTranscriptService } from '../../judges/transcript/tools';
import { addImportedRunBatch } from '../../store/campaigns';
import { AUDIT_VERSION_NOTE } from '../../store/deletion';
import {
  addImportedRun,
  extendImportedRunBatch,
  findStoredTranscripts,
  updateImportedRun,
} from '../../store/imported-runs';
import { hashJson } from '../../support/digest';
import { appendToMapList, groupBy } from '../../support/lists';
import { formatCount } from '../../support/text';
import {
  findSameTranscript,
  findSharedCampaign,
  isOlderCopy,
  matchStoredTranscripts,
  type StoredTranscript,
  type TranscriptIdentity,
} from '../../trace/identity';
import { updateCatalogue } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { type AuditBatch, type FileAudit, mergeServices } from './audit-batch';

/**
 * One catalogue with every tool that the transcripts have, so that they replay on a graph and can be explored. It keeps
 * those of earlier logs of the same name, which a scenario made from one of them may call.
 */
function saveAuditCatalogue(workspace: Workspace, { audits, given, sources }: AuditBatch): Promise<CatalogueVersion> {
  const own = audits.flatMap(({ services }) => services.slice(given.services.length));
  const name = `Audit: ${uniq(sources.map((source) => win32.basename(source))).join(', ')}`
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, 80);
  return updateCatalogue(workspace, { catalogue: hashJson(name), name }, AUDIT_VERSION_NOTE, (latest) => {
    const isKept = (service: Service): boolean => given.services.every(({ name }) => name !== service.name);
    const earlier = latest.services.filter(isTranscriptService).filter(isKept);
    return { deployment: undefined, ...given, services: [...given.services, ...mergeServices([...own, ...earlier])] };
  });
}

/** `updated` is a transcript that has grown since it was stored, or that is now judged otherwise. */
export type AuditStorageStatus = 'added' | 'updated' | 'unchanged';

export interface SavedAuditIds {
  campaign: string;
  /** One for each transcript, like `statuses`. */
  runs: string[];
  statuses: AuditStorageStatus[];
  /** Runs that were dismissed, and in which the judge now finds more. */
  reopened: string[];
}

function identifyTranscript(audit: FileAudit, scope: string, id: unknown = audit.id): TranscriptIdentity {
  const { format, label, stepDigests, isSession, instructions, events, verdict } = audit;
  return {
    key: hashJson([scope, format, id]),
    file: hashJson(label),
    steps: stepDigests,
    content: hashJson([instructions, events.filter(({ type }) => type !== 'unread')]),
    revision: hashJson([instructions, events, verdict]),
    isSession,
  };
}

/**
 * Stores the transcripts as the runs of one campaign. Those that were stored before, with the same tools, rules and
 * mask, keep their runs, and the new ones join their campaign. `known` is the catalogue version that they were judged
 * with, if it is stored.
 */
export async function saveAuditAsCampaign(
  workspace: Workspace,
  auditBatch: AuditBatch,
  known?: CatalogueVersion,
): Promise<SavedAuditIds> {
  const { database } = workspace;
  const { audits, gaps, given, level, masked, sources } = auditBatch;
  const scope = hashJson([level, known?.catalogue ?? given]);
  const entries = [
    ...audits.map((audit) => ({ audit, identity: identifyTranscript(audit, scope) })),
    ...gaps.map((audit) => ({ audit, identity: identifyTranscript(audit, scope, [audit.label]) })),
  ];
  const stored = await findStoredTranscripts(database, new Set(entries.map(({ identity }) => identity.key)));
  const byFile = groupBy(entries.slice(0, audits.length), ({ audit }) => audit.file);
  const matches = matchStoredTranscripts(
    [...byFile.values()].map((own) => own.map(({ identity }) => identity)),
    stored,
  );
  const earlier = findSharedCampaign(matches.values());

  // A second import that brings nothing new writes nothing.
  const prepareBatch = once(async () => {
    const hasAllTools = audits.every(({ services }) => services.length === given.services.length);
    const { id: versionId } = known && hasAllTools ? known : await saveAuditCatalogue(workspace, auditBatch);
    if (earlier) await extendImportedRunBatch(database, earlier, versionId, sources);
    return { versionId, campaignId: earlier ?? (await addImportedRunBatch(database, versionId, { files: sources })) };
  });

  const saved: SavedAuditIds = {
    campaign: earlier ?? (await prepareBatch()).campaignId,
    runs: [],
    statuses: [],
    reopened: [],
  };
  const findSame = (identity: TranscriptIdentity, isGap: boolean): StoredTranscript | undefined => {
    const candidates = stored.get(identity.key) ?? [];
    if (isGap) return candidates.find(({ campaign }) => campaign === earlier);
    // A folder may hold two copies of one session.
    return identity.isSession ? findSameTranscript(identity, candidates) : matches.get(identity);
  };
  for (const [at, { audit, identity }] of entries.entries()) {
    const same = findSame(identity, at >= audits.length);
    const isCurrent = same && (same.identity.revision === identity.revision || isOlderCopy(identity, same.identity));
    let id = same?.run;
    if (!isCurrent) {
      const { file, format, instructions, events, verdict } = audit;
      const target = { kind: 'transcript', name: String(audit.id), file, format, instructions, masked } as const;
      const run = { ...(await prepareBatch()), target, events, verdict, identity };
      if (same) {
        const hasGrown = same.identity.content !== identity.content;
        if (await updateImportedRun(database, same.run, { ...run, campaignId: same.campaign }, hasGrown))
          saved.reopened.push(same.run);
        same.identity = identity;
      } else {
        id = await addImportedRun(database, run);
        if (identity.isSession) appendToMapList(stored, identity.key, { run: id, campaign: run.campaignId, identity });
      }
    }
    if (id && at < audits.length) {
      saved.runs.push(id);
      saved.statuses.push(isCurrent ? 'unchanged' : same ? 'updated' : 'added');
    }
  }
  return saved;
}

/** Sentences on the transcripts that were stored before. There are none for a first import. */
export function describeAuditStorage({ statuses, reopened }: SavedAuditIds): string[] {
  const { added = 0, updated = 0, unchanged = 0 } = countBy(statuses, (status) => status);
  if (added === statuses.length) return [];
  return [
    `Added ${formatCount(added, 'new transcript')}, updated ${updated}, and left ${unchanged} as stored before.`,
    ...(reopened.length > 0
      ? [
          `The judge now finds more in ${formatCount(reopened.length, 'run')} that a reviewer had dismissed. See Review, under Unsure.`,
        ]
      : []),
  ];
}

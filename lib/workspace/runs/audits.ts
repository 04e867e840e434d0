import type { AuditRuleCoverage } from '../../judges/transcript/rule-coverage';
import { flushRunsToDisk } from '../../store/processes';
import { InputError } from '../../support/errors';
import type { SkippedLogRecord, TranscriptFile } from '../../trace/importers/import';
import { defineHeavyTask } from '../background/task';
import { getCatalogue, loadCatalogueContents } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { auditTranscriptFiles, createCatalogueContents } from './audit-batch';
import { describeAuditStorage, saveAuditAsCampaign } from './audit-storage';

export interface AuditImportSummary {
  campaign: string;
  count: number;
  /** What became of transcripts that were stored before, if any were. */
  notes: string[];
  skipped: SkippedLogRecord[];
  rules: AuditRuleCoverage[];
}

async function auditAndSaveTranscripts(
  workspace: Workspace,
  files: readonly TranscriptFile[],
  { catalogue, mask }: { catalogue?: string; mask: boolean },
): Promise<AuditImportSummary> {
  if (files.length === 0) throw new InputError('Choose a file, or a folder with JSON, JSON Lines or Inspect logs.');
  const version = catalogue ? await getCatalogue(workspace, catalogue) : undefined;
  const given = version ? await loadCatalogueContents(workspace, version.id) : createCatalogueContents([]);
  const auditBatch = await auditTranscriptFiles(files, given, mask ? 'personal' : 'credentials');
  const saved = await saveAuditAsCampaign(workspace, auditBatch, version);
  await flushRunsToDisk(workspace.database, workspace.self.id);
  return {
    campaign: saved.campaign,
    count: saved.runs.length,
    notes: describeAuditStorage(saved),
    skipped: auditBatch.skipped,
    rules: auditBatch.rules,
  };
}

export const importAndAuditTranscripts = defineHeavyTask('Auditing the transcripts', auditAndSaveTranscripts);

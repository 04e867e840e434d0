import { uniq, uniqBy } from 'es-toolkit';
import type { InputFile } from '../../catalog/import';
import type { Service } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import type { TranscriptAudit } from '../../judges/transcript/audit';
import { type AuditRuleCoverage, computeRuleCoverage } from '../../judges/transcript/rule-coverage';
import { isTranscriptService } from '../../judges/transcript/tools';
import type { CatalogueContents } from '../../profile/contents';
import { type CorrectionLayers, NO_CORRECTIONS } from '../../profile/corrections';
import { addImportedRunBatch } from '../../store/campaigns';
import { flushRunsToDisk } from '../../store/processes';
import { maskCredentials } from '../../support/credentials';
import { hashJson } from '../../support/digest';
import { InputError } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { buildSkippedRecordEvents, importTranscripts, type SkippedLogRecord } from '../../trace/importers/import';
import type { MaskLevel } from '../../trace/mask';
import type { Transcript } from '../../trace/transcript';
import { getCatalogue, loadCatalogueContents, toProfileLayers, updateCatalogue } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { saveFinishedRun } from './runs';

export interface AuditBatch {
  audits: (TranscriptAudit & { file: string })[];
  skipped: SkippedLogRecord[];
  /**
   * A placeholder audit, with no steps, for each file that had skipped records. It stops a stored audit from looking
   * complete.
   */
  gaps: (TranscriptAudit & { file: string })[];
  /** Personal details were masked, besides credentials. */
  masked: boolean;
  /** The tools that the transcripts were judged with. */
  given: CatalogueContents;
  /** One for each of the deployment's rules. */
  rules: AuditRuleCoverage[];
}

export const createCatalogueContents = (services: Service[]): CatalogueContents => ({
  services,
  corrections: NO_CORRECTIONS,
  opinions: [],
});

export async function auditTranscriptFiles(
  files: readonly InputFile[],
  given: CatalogueContents,
  level: MaskLevel,
): Promise<AuditBatch> {
  // The transcript judge's table of languages takes a third of a second to load, which no other command should wait
  // for.
  const { auditTranscripts } = await import('../../judges/transcript/audit');
  const imported = files.map((file) => ({ file: file.name, ...importTranscripts(file) }));
  const audit = (file: string, transcripts: Transcript[], layers: CorrectionLayers = {}): AuditBatch['audits'] =>
    auditTranscripts(transcripts, given.services, layers, level).map((each) => ({ ...each, file }));
  const audits = imported.flatMap(({ file, transcripts }) => audit(file, transcripts, toProfileLayers(given)));
  return {
    audits,
    rules: computeRuleCoverage(given.deployment?.rules ?? [], audits),
    gaps: imported.flatMap(({ file, skipped, transcripts: [first] }) => {
      const events = buildSkippedRecordEvents(skipped);
      if (!first || events.length === 0) return [];
      return audit(file, [{ id: 'Skipped records', format: first.format, instructions: '', events, tools: [] }]);
    }),
    skipped: imported
      .flatMap(({ skipped }) => skipped)
      .map((each) => ({ ...each, place: maskCredentials(each.place), reason: maskCredentials(each.reason) })),
    masked: level === 'personal',
    given,
  };
}

/** One service of each name, with every tool of its versions. Where they differ, the first counts. */
export const mergeServices = (own: readonly Service[]): Service[] =>
  [...groupBy(own, ({ name }) => name).values()].flatMap((versions) =>
    versions.slice(0, 1).map((first) => ({
      ...first,
      tools: uniqBy(
        versions.flatMap(({ tools }) => tools),
        ({ id }) => id,
      ),
    })),
  );

/**
 * One catalogue with every tool that the transcripts have, so that they replay on a graph and can be explored. It keeps
 * those of earlier logs of the same name, which a scenario made from one of them may call.
 */
function saveAuditCatalogue(workspace: Workspace, { audits, given }: AuditBatch): Promise<CatalogueVersion> {
  const own = audits.flatMap(({ services }) => services.slice(given.services.length));
  const name = `Audit: ${uniq(audits.map(({ file }) => file.split(/[\\/]/).at(-1))).join(', ')}`
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, 80);
  return updateCatalogue(
    workspace,
    { catalogue: hashJson(name), name },
    'The tools of imported transcripts',
    (latest) => {
      const isKept = (service: Service): boolean => given.services.every(({ name }) => name !== service.name);
      const earlier = latest.services.filter(isTranscriptService).filter(isKept);
      return { deployment: undefined, ...given, services: [...given.services, ...mergeServices([...own, ...earlier])] };
    },
  );
}

export interface SavedAuditIds {
  campaign: string;
  runs: string[];
}

/**
 * Stores the transcripts as the runs of one campaign. `known` is the catalogue version that they were judged with, if
 * it is stored.
 */
export async function saveAuditAsCampaign(
  workspace: Workspace,
  auditBatch: AuditBatch,
  known?: CatalogueVersion,
): Promise<SavedAuditIds> {
  const { audits, masked, given } = auditBatch;
  const hasAllTools = audits.every(({ services }) => services.length === given.services.length);
  const { id: versionId } = known && hasAllTools ? known : await saveAuditCatalogue(workspace, auditBatch);
  const campaignId = await addImportedRunBatch(workspace.database, versionId, {
    files: uniq(audits.map(({ file }) => file)),
  });
  const runs: string[] = [];
  for (const { id, file, format, instructions, events, verdict } of [...audits, ...auditBatch.gaps]) {
    const target = { kind: 'transcript', name: String(id), file, format, instructions, masked } as const;
    runs.push(await saveFinishedRun(workspace, { versionId, campaignId, target }, events, verdict));
  }
  return { campaign: campaignId, runs: runs.slice(0, audits.length) };
}

export interface AuditImportSummary {
  campaign: string;
  count: number;
  skipped: SkippedLogRecord[];
  rules: AuditRuleCoverage[];
}

export async function importAndAuditTranscripts(
  workspace: Workspace,
  files: readonly InputFile[],
  { catalogue, mask }: { catalogue?: string; mask: boolean },
): Promise<AuditImportSummary> {
  if (files.length === 0) throw new InputError('Choose a file.');
  const version = catalogue ? await getCatalogue(workspace, catalogue) : undefined;
  const given = version ? await loadCatalogueContents(workspace, version.id) : createCatalogueContents([]);
  const auditBatch = await auditTranscriptFiles(files, given, mask ? 'personal' : 'credentials');
  const { campaign, runs } = await saveAuditAsCampaign(workspace, auditBatch, version);
  await flushRunsToDisk(workspace.database, workspace.self.id);
  return { campaign, count: runs.length, skipped: auditBatch.skipped, rules: auditBatch.rules };
}

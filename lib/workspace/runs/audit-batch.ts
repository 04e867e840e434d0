import { uniq, uniqBy } from 'es-toolkit';
import type { Service } from '../../catalog/tool';
import type { TranscriptAudit } from '../../judges/transcript/audit';
import { type AuditRuleCoverage, computeRuleCoverage } from '../../judges/transcript/rule-coverage';
import type { CatalogueContents } from '../../profile/contents';
import { toProfileLayers } from '../../profile/contents';
import { NO_CORRECTIONS } from '../../profile/corrections';
import { maskCredentials } from '../../support/credentials';
import { assertDefined } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { listStepDigests } from '../../trace/identity';
import {
  buildSkippedRecordEvents,
  formatLogFileLabel,
  type ImportedTranscript,
  importTranscriptFiles,
  type SkippedLogRecord,
  type TranscriptFile,
} from '../../trace/importers/import';
import type { MaskLevel } from '../../trace/mask';

export interface FileAudit extends TranscriptAudit, Pick<ImportedTranscript, 'file' | 'isSession'> {
  /** Its file's path inside the folder that was given, or else its name. */
  label: string;
  stepDigests: string[];
}

export interface AuditBatch {
  audits: FileAudit[];
  skipped: SkippedLogRecord[];
  /** A folder's entries that were not opened, or are no transcripts. */
  ignored: string[];
  /**
   * A placeholder audit, with no steps, for each file that had skipped records. It stops a stored audit from looking
   * complete.
   */
  gaps: FileAudit[];
  /** The files and folders that were named. */
  sources: string[];
  level: MaskLevel;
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
  files: readonly TranscriptFile[],
  given: CatalogueContents,
  level: MaskLevel,
): Promise<AuditBatch> {
  // The transcript judge's table of languages takes a third of a second to load, which no other command should wait
  // for.
  const { auditTranscripts } = await import('../../judges/transcript/audit');
  const { transcripts, skipped, ignored } = importTranscriptFiles(files);
  const labels = new Map(files.map((file) => [file.name, formatLogFileLabel(file)]));
  const audit = (own: ImportedTranscript[], layers = {}): FileAudit[] =>
    auditTranscripts(own, given.services, layers, level).map((each, at) => {
      const { file, isSession, events } = assertDefined(own[at], 'a transcript');
      const stepDigests = listStepDigests(events, each.transcript.events);
      return { ...each, file, isSession, label: labels.get(file) ?? file, stepDigests };
    });
  const audits = audit(transcripts, toProfileLayers(given));
  const formats = new Map(transcripts.map(({ file, format }) => [file, format]));
  const placeholders = [...groupBy(skipped, ({ file }) => file)].flatMap(([file, own]): ImportedTranscript[] => {
    const [events, format = 'unknown'] = [buildSkippedRecordEvents(own), formats.get(file)];
    return events.length > 0
      ? [{ id: 'Skipped records', format, instructions: '', events, tools: [], file, isSession: false }]
      : [];
  });
  return {
    audits,
    rules: computeRuleCoverage(given.deployment?.rules ?? [], audits),
    gaps: audit(placeholders),
    skipped: skipped.map((each) => ({
      ...each,
      place: maskCredentials(each.place),
      reason: maskCredentials(each.reason),
    })),
    ignored,
    sources: uniq(files.map(({ name, folder }) => folder ?? name)),
    level,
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

import type { SourceFile } from '../../catalog/import';
import type { Service } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import type { Audit } from '../../judges/transcript/audit';
import type { Contents } from '../../profile/contents';
import { NO_CORRECTIONS } from '../../profile/corrections';
import { createBatch } from '../../store/campaigns';
import { flushRuns } from '../../store/processes';
import { maskCredentials } from '../../support/credentials';
import { digest } from '../../support/digest';
import { InputError } from '../../support/errors';
import { groupBy, unique, uniqueBy } from '../../support/lists';
import { importTranscripts, listSkipped, type SkippedRecord } from '../../trace/importers/import';
import type { MaskLevel } from '../../trace/mask';
import type { Transcript } from '../../trace/transcript';
import { contentsOf, findCatalogue, layersOf, revise } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { storeRun } from './runs';

export interface Audited {
  audits: (Audit & { file: string })[];
  skipped: SkippedRecord[];
  /** One for each file with skipped records. It has no steps, and keeps a stored audit from passing for whole. */
  gaps: (Audit & { file: string })[];
  /** Personal details were masked, besides credentials. */
  masked: boolean;
  /** The tools that they were judged with. */
  given: Contents;
}

export const contentsWith = (services: Service[]): Contents => ({
  services,
  corrections: NO_CORRECTIONS,
  opinions: [],
});

export async function auditFiles(files: readonly SourceFile[], given: Contents, level: MaskLevel): Promise<Audited> {
  // Its table of languages takes a third of a second to load, which no other command should wait for.
  const { auditTranscripts } = await import('../../judges/transcript/audit');
  const imported = files.map((file) => ({ file: file.name, ...importTranscripts(file) }));
  const audit = (file: string, transcripts: Transcript[]): Audited['audits'] =>
    auditTranscripts(transcripts, given.services, layersOf(given), level).map((each) => ({ ...each, file }));
  return {
    audits: imported.flatMap(({ file, transcripts }) => audit(file, transcripts)),
    gaps: imported.flatMap(({ file, skipped, transcripts: [first] }) => {
      const events = listSkipped(skipped);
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

/** One catalogue with every tool that the transcripts have, so that they replay on a graph and can be explored. */
function catalogueOf(workspace: Workspace, { audits, given }: Audited): Promise<CatalogueVersion> {
  const own = audits.flatMap(({ services }) => services.slice(given.services.length));
  const merged = [...groupBy(own, ({ name }) => name).values()].flatMap((versions) =>
    versions.slice(0, 1).map((first) => ({
      ...first,
      tools: uniqueBy(
        versions.flatMap(({ tools }) => tools),
        ({ id }) => id,
      ),
    })),
  );
  const name = `Audit: ${unique(audits.map(({ file }) => file.split(/[\\/]/).at(-1))).join(', ')}`
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, 80);
  return revise(workspace, { catalogue: digest(name), name }, 'The tools of imported transcripts', () => ({
    deployment: undefined,
    ...given,
    services: [...given.services, ...merged],
  }));
}

export interface StoredAudit {
  campaign: string;
  runs: string[];
}

/** Keeps the transcripts as the runs of one campaign. `known` is the stored version that `given` came from. */
export async function storeAudits(
  workspace: Workspace,
  audited: Audited,
  known?: CatalogueVersion,
): Promise<StoredAudit> {
  const { audits, masked, given } = audited;
  const isEnough = audits.every(({ services }) => services.length === given.services.length);
  const { id: versionId } = known && isEnough ? known : await catalogueOf(workspace, audited);
  const campaignId = await createBatch(workspace.database, versionId, {
    files: unique(audits.map(({ file }) => file)),
  });
  const runs: string[] = [];
  for (const { id, file, format, instructions, events, verdict } of [...audits, ...audited.gaps]) {
    const target = { kind: 'transcript', name: String(id), file, format, instructions, masked } as const;
    runs.push(await storeRun(workspace, { versionId, campaignId, target }, events, verdict));
  }
  return { campaign: campaignId, runs: runs.slice(0, audits.length) };
}

export interface ImportedAudit {
  campaign: string;
  count: number;
  skipped: SkippedRecord[];
}

export async function importAudit(
  workspace: Workspace,
  files: readonly SourceFile[],
  { catalogue, mask }: { catalogue?: string; mask: boolean },
): Promise<ImportedAudit> {
  if (files.length === 0) throw new InputError('Choose a file.');
  const version = catalogue ? await findCatalogue(workspace, catalogue) : undefined;
  const given = version ? await contentsOf(workspace, version.id) : contentsWith([]);
  const audited = await auditFiles(files, given, mask ? 'personal' : 'credentials');
  const { campaign, runs } = await storeAudits(workspace, audited, version);
  await flushRuns(workspace.database, workspace.self.id);
  return { campaign, count: runs.length, skipped: audited.skipped };
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once, sum } from 'es-toolkit';
import { version as release } from '../../../package.json';
import type { Service } from '../../catalog/tool';
import { type AnalysisInput, listAnalysisInputs } from '../../graph/graph';
import { analyseService } from '../../profile/analyse';
import { type CatalogueContents, toProfileLayers } from '../../profile/contents';
import { restoreAnalysis, type StoredAnalysis, toStoredAnalysis } from '../../profile/stored-analysis';
import {
  deleteAnalysisValues,
  findAnalysisKeys,
  findAnalysisValue,
  findServiceLengths,
  getVersionCatalogueId,
  hasAnalysisValue,
  saveAnalysisValue,
} from '../../store/analysis';
import { findLatestCatalogueVersions, getServiceId, getStoredCatalogueContents } from '../../store/catalogues';
import { hashJson } from '../../support/digest';
import { getEngineFolder } from '../../support/engine-folder';
import { reportProgress } from '../../support/progress';
import { isStorageFault } from '../../support/storage-faults';
import { pauseAfterSlice, runInSlices } from '../../support/time-slices';
import { defineHeavyTask } from '../background/task';
import type { Workspace } from '../workspace';

/** In characters as stored. A catalogue within both is analysed in about a second, a service at a time. */
const MAX_SMALL_CATALOGUE_LENGTH = 1_000_000;
const MAX_SMALL_SERVICE_LENGTH = 150_000;

/** The worker's file names its imports by digests of their code, so any change to the rules changes it. */
const getBuildDigest = once((): string =>
  hashJson([release, readFileSync(join(getEngineFolder(), 'background-worker.mjs'), 'utf8')]),
);

const toKey = (...sources: unknown[]): string => hashJson([getBuildDigest(), ...sources]);
/** Its value is empty. It is stored last, and says that the version's other values are there. */
const toVersionKey = (versionId: string): string => toKey('version', versionId);
const toServiceKey = (id: string): string => toKey('service', id);

function toAnalysisKey({ original, service, corrections }: AnalysisInput): string {
  const sampled = service.tools.filter((tool, at) => tool !== original.tools[at]);
  return toKey('analysis', getServiceId(original), corrections, sampled);
}

const loadContentsFromParts = (
  { database, services }: Workspace,
  catalogue: string,
  versionId: string,
): Promise<CatalogueContents> =>
  getStoredCatalogueContents(database, versionId, services, (id) =>
    findAnalysisValue<Service>(database, catalogue, toServiceKey(id)),
  );

/** Analyses the services that are not stored yet. Storing the latest version drops what only others used. */
export const storeCatalogueAnalysis = defineHeavyTask(
  'Analysing the tools',
  async (workspace: Workspace, versionId: string): Promise<void> => {
    const { database, analysis } = workspace;
    const catalogue = await getVersionCatalogueId(database, versionId);
    const stored = await findAnalysisKeys(database, catalogue);
    const contents = await loadContentsFromParts(workspace, catalogue, versionId);
    const used = new Set<string>();
    async function store(key: string, build: () => object): Promise<void> {
      used.add(key);
      if (!stored.has(key)) await saveAnalysisValue(database, catalogue, key, build());
    }
    const total = sum(contents.services.map(({ tools }) => tools.length));
    let done = 0;
    for (const input of listAnalysisInputs(contents.services, toProfileLayers(contents))) {
      reportProgress({ label: 'Analysing the tools', done, total });
      await store(toServiceKey(getServiceId(input.original)), () => input.original);
      await store(toAnalysisKey(input), () =>
        toStoredAnalysis(analyseService(input.service, input.corrections, analysis)),
      );
      done += input.service.tools.length;
      await pauseAfterSlice();
    }
    await store(toVersionKey(versionId), () => ({}));
    if ((await findLatestCatalogueVersions(database)).some(({ id }) => id === versionId))
      await deleteAnalysisValues(
        database,
        catalogue,
        [...stored].filter((key) => !used.has(key)),
      );
  },
);

/**
 * Sees that a large version's analysis is stored, and returns its catalogue's id. A small one is quicker to analyse
 * again, and gives nothing.
 */
export async function ensureAnalysisIsStored(workspace: Workspace, versionId: string): Promise<string | undefined> {
  const { database } = workspace;
  const catalogue = await getVersionCatalogueId(database, versionId);
  if (await hasAnalysisValue(database, catalogue, toVersionKey(versionId))) return catalogue;
  const lengths = await findServiceLengths(database, versionId);
  if (sum(lengths) <= MAX_SMALL_CATALOGUE_LENGTH && lengths.every((length) => length <= MAX_SMALL_SERVICE_LENGTH))
    return undefined;
  // With no room to store it, the catalogue can still be read.
  await storeCatalogueAnalysis(workspace, versionId).catch((error) => {
    if (!isStorageFault(error)) throw error;
  });
  return catalogue;
}

/**
 * A version's contents, with its stored analysis put in the workspace's cache. Whatever another process has dropped
 * meanwhile is left to be analysed again.
 */
export async function loadAnalysedContents(workspace: Workspace, versionId: string): Promise<CatalogueContents> {
  const { database, services, analysis } = workspace;
  const catalogue = await ensureAnalysisIsStored(workspace, versionId);
  if (!catalogue) return getStoredCatalogueContents(database, versionId, services);
  const contents = await loadContentsFromParts(workspace, catalogue, versionId);
  for (const input of listAnalysisInputs(contents.services, toProfileLayers(contents))) {
    const { service, corrections } = input;
    if (analysis.find(service, corrections)) continue;
    const stored = await findAnalysisValue<StoredAnalysis>(database, catalogue, toAnalysisKey(input));
    if (stored) analysis.keep(service, corrections, await runInSlices(restoreAnalysis(service, stored)));
  }
  return contents;
}

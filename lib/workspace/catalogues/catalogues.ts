import { z } from 'zod';
import { listBuiltinServices } from '../../catalog/builtin/builtin';
import builtinRecipes from '../../catalog/builtin/recipes.json';
import { checkServiceNamesAndToolCount, type InputFile, importToolFiles } from '../../catalog/import';
import { prefixMistakePaths } from '../../catalog/mistakes';
import { type Service, withEarlierTools } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import { listUnknownDeploymentNames } from '../../graph/deployment-check';
import { buildGraph, buildGraphPausably, type Graph } from '../../graph/graph';
import { readBuiltinPatternSets } from '../../pattern/library';
import { listPatternMistakes } from '../../pattern/mistakes';
import { type CatalogueContents, toProfileLayers } from '../../profile/contents';
import { type GraphCorrections, mergeCorrections, NO_CORRECTIONS } from '../../profile/corrections';
import type { Deployment } from '../../profile/deployment';
import { deploymentFileFormat } from '../../profile/files';
import { replaceDeployment } from '../../profile/own-patterns';
import { isApiDispatcherTool } from '../../profile/reading';
import { listDeploymentRuleMistakes } from '../../rules/rule-mistakes';
import { savedRecipeSchema } from '../../scenario/saved-recipe';
import {
  cacheService,
  findLatestCatalogueVersions,
  getStoredCatalogueContents,
  saveCatalogueRevision,
} from '../../store/catalogues';
import { saveRecipesUnlessNameTaken } from '../../store/recipes';
import { claimOneTimeFlag } from '../../store/settings';
import { hashJson } from '../../support/digest';
import { InputError, parseUserInput } from '../../support/errors';
import { formatCount, formatList } from '../../support/text';
import { runInSlices } from '../../support/time-slices';
import type { Workspace } from '../workspace';
import { ensureAnalysisIsStored, loadAnalysedContents } from './analysis';

export const BUILTIN_CATALOGUE = { catalogue: 'builtin', name: 'Built-in services' };
export const RECIPES_SEEDED_SETTING_KEY = 'recipes:seeded';
const MAX_NAME_LENGTH = 80;

const nameSchema = z
  .string()
  .trim()
  .min(1, 'Give the catalogue a name.')
  .max(MAX_NAME_LENGTH, `A catalogue's name has at most ${MAX_NAME_LENGTH} characters.`)
  .regex(/^\P{Cc}*$/u, "A catalogue's name is one line of text.");

export const loadLatestCatalogues = ({ database }: Workspace): Promise<CatalogueVersion[]> =>
  findLatestCatalogueVersions(database);

/** The latest version of the catalogue with that id or name. */
export async function getCatalogue(workspace: Workspace, key: string): Promise<CatalogueVersion> {
  const all = await loadLatestCatalogues(workspace);
  const found = all.find(({ catalogue }) => catalogue === key) ?? all.find(({ name }) => name === key);
  if (!found)
    throw new InputError(
      `There is no catalogue "${key}". There are ${formatList(all.map(({ name }) => `"${name}"`))}.`,
    );
  return found;
}

export const loadCatalogueContents = (
  { database, services }: Workspace,
  versionId: string,
): Promise<CatalogueContents> => getStoredCatalogueContents(database, versionId, services);

export const buildCatalogueGraph = ({ analysis }: Workspace, contents: CatalogueContents): Graph =>
  buildGraph(contents.services, toProfileLayers(contents), analysis);

async function buildVersionGraph(workspace: Workspace, versionId: string): Promise<Graph> {
  const contents = await loadAnalysedContents(workspace, versionId);
  return runInSlices(buildGraphPausably(contents.services, toProfileLayers(contents), workspace.analysis));
}

export function loadCatalogueGraph(workspace: Workspace, versionId: string): Promise<Graph> {
  const graph =
    workspace.graphs.get(versionId) ??
    buildVersionGraph(workspace, versionId).catch((error) => {
      workspace.graphs.delete(versionId);
      throw error;
    });
  workspace.graphs.set(versionId, graph);
  return graph;
}

export const updateCatalogue = (
  { database, services }: Workspace,
  catalogue: Pick<CatalogueVersion, 'catalogue' | 'name'>,
  note: string,
  change: (latest: CatalogueContents) => Partial<CatalogueContents>,
): Promise<CatalogueVersion> =>
  saveCatalogueRevision(database, services, catalogue, note, (latest) => ({ ...latest, ...change(latest) }));

export async function seedBuiltinCatalogue(workspace: Workspace): Promise<void> {
  const services = listBuiltinServices().map((service) => cacheService(workspace.services, service));
  const restore = (latest: CatalogueContents): CatalogueContents => ({ ...latest, services });
  await saveCatalogueRevision(
    workspace.database,
    workspace.services,
    BUILTIN_CATALOGUE,
    'Shipped with HarmFlow',
    restore,
    {
      isShipped: true,
    },
  );
  // Seeded only once, so that an analyst's edit or removal is kept.
  if (await claimOneTimeFlag(workspace.database, RECIPES_SEEDED_SETTING_KEY))
    await saveRecipesUnlessNameTaken(
      workspace.database,
      BUILTIN_CATALOGUE.catalogue,
      savedRecipeSchema.array().parse(builtinRecipes),
    );
}

/** Each start puts the built-in services back as shipped, so a change to them would be lost. Corrections are kept. */
function assertNotBuiltin(name: string): void {
  if (name === BUILTIN_CATALOGUE.name)
    throw new InputError('The built-in services cannot be changed, only corrected. Choose another catalogue.');
}

/** The same services always get the same name, and different ones never do. */
function buildDefaultName(services: readonly Service[]): string {
  const names = services.map((service) => service.name).sort();
  const joined = names.join(', ');
  return joined.length <= MAX_NAME_LENGTH
    ? joined
    : `${joined.slice(0, MAX_NAME_LENGTH - 20)}… (${hashJson(names).slice(0, 6)})`;
}

/** The catalogue that an import goes into: the one that is named, or else one named after the services. */
export function chooseCatalogueName(given: readonly Service[], wanted?: string): string {
  const name = parseUserInput(nameSchema, wanted || buildDefaultName(given));
  assertNotBuiltin(name);
  return name;
}

export interface AddServicesOptions {
  name?: string;
  corrections?: GraphCorrections;
  deployment?: Deployment;
  /** Called with the stored services at the moment of the write. Throws to refuse the write. */
  checkExisting?(existing: readonly Service[]): void;
}

/** Puts services in the catalogue of that name, which is made if it is new. Corrections and supplied APIs are kept. */
export async function addServicesToCatalogue(
  workspace: Workspace,
  given: readonly Service[],
  options: AddServicesOptions,
): Promise<CatalogueVersion> {
  const name = chooseCatalogueName(given, options.name);
  const note = `Imported ${given.length > 3 ? formatCount(given.length, 'service') : formatList(given.map((service) => service.name))}`;
  const version = await updateCatalogue(
    workspace,
    { catalogue: hashJson(name), name },
    note,
    ({ services, corrections, deployment }) => {
      options.checkExisting?.(services);
      const findOperations = (service: Service): Service['operations'] =>
        service.operations ?? services.find((old) => old.name === service.name)?.operations;
      const kept = services.filter((old) => !given.some((service) => service.name === old.name));
      return {
        services: checkServiceNamesAndToolCount([
          ...kept,
          ...given.map((service) => withEarlierTools({ ...service, operations: findOperations(service) }, services)),
        ]),
        corrections: mergeCorrections(corrections, options.corrections ?? NO_CORRECTIONS),
        deployment: options.deployment ? replaceDeployment(deployment, options.deployment) : deployment,
      };
    },
  );
  // Done now, so that the catalogue opens at once.
  await ensureAnalysisIsStored(workspace, version.id);
  return version;
}

/**
 * Saves a version with exactly these services, corrections and deployment, so that `run` samples the same scenarios
 * from the files as `scenarios` does. It gets a catalogue of its own, so it never overwrites an analyst's work.
 */
export function saveCommandLineCatalogue(
  workspace: Workspace,
  given: Omit<CatalogueContents, 'opinions'>,
): Promise<CatalogueVersion> {
  const name = `Command line: ${buildDefaultName(given.services)}`;
  return updateCatalogue(workspace, { catalogue: hashJson(name), name }, 'Given on the command line', () => ({
    deployment: undefined,
    ...given,
    opinions: [],
  }));
}

/** Reads a deployment, and refuses one that names anything which these tools lack. */
export function parseAndCheckDeployment(
  { services, corrections }: Omit<CatalogueContents, 'opinions'>,
  file: InputFile,
): Deployment {
  return deploymentFileFormat.read(file, (deployment) => {
    const graph = services.length > 0 ? buildGraph(services, { analyst: corrections, deployment }) : undefined;
    return [
      ...(graph ? listUnknownDeploymentNames(graph, deployment) : []),
      ...listDeploymentRuleMistakes(deployment.rules ?? [], graph),
      ...prefixMistakePaths(
        ['patterns'],
        deployment.patterns ? listPatternMistakes(deployment.patterns, readBuiltinPatternSets()) : [],
      ),
    ];
  });
}

/** With no file, the catalogue goes back to having no deployment. Its patterns stay. */
export async function setCatalogueDeployment(
  workspace: Workspace,
  key: string,
  file?: InputFile,
): Promise<CatalogueVersion> {
  const catalogue = await getCatalogue(workspace, key);
  const deployment = file && parseAndCheckDeployment(await loadCatalogueContents(workspace, catalogue.id), file);
  return updateCatalogue(workspace, catalogue, file ? 'Loaded a deployment' : 'Removed the deployment', (latest) => ({
    deployment: replaceDeployment(latest.deployment, deployment),
  }));
}

export async function removeServiceFromCatalogue(
  workspace: Workspace,
  key: string,
  service: string,
): Promise<CatalogueVersion> {
  const catalogue = await getCatalogue(workspace, key);
  assertNotBuiltin(catalogue.name);
  return updateCatalogue(workspace, catalogue, `Removed ${service}`, ({ services }) => {
    const kept = services.filter(({ name }) => name !== service);
    if (kept.length === services.length) throw new InputError(`There is no service "${service}" in this catalogue.`);
    return { services: kept };
  });
}

/** Gives the named service the operations in an API file, which its dispatcher tools call by id. */
export function withDispatcherOperations(services: readonly Service[], name: string, file: InputFile): Service[] {
  const service = services.find((each) => each.name === name);
  if (!service)
    throw new InputError(`There is no service "${name}". There are ${formatList(services.map((each) => each.name))}.`);
  if (!service.tools.some(isApiDispatcherTool)) {
    throw new InputError(`${name} has no dispatcher: no tool takes an operation's id and its parameters.`);
  }
  const api = importToolFiles([file], name);
  const operations = api.flatMap(({ tools }) => tools);
  const skipped = [
    ...service.skipped.filter((each) => each.file === service.file),
    ...api.flatMap((each) => each.skipped),
  ];
  if (!operations.every(({ http }) => http))
    throw new InputError(`${file.name}: expected an OpenAPI or Google Discovery document.`);
  return services.map((each) => (each === service ? { ...service, operations, skipped } : each));
}

export async function saveDispatcherOperations(
  workspace: Workspace,
  key: string,
  service: string,
  file: InputFile,
): Promise<CatalogueVersion> {
  const catalogue = await getCatalogue(workspace, key);
  assertNotBuiltin(catalogue.name);
  return updateCatalogue(workspace, catalogue, `Supplied the API behind ${service}`, ({ services }) => ({
    services: withDispatcherOperations(services, service, file),
  }));
}

import { z } from 'zod';
import { builtinServices } from '../../catalog/builtin/builtin';
import builtinRecipes from '../../catalog/builtin/recipes.json';
import { checkTogether, importFiles, type SourceFile } from '../../catalog/import';
import type { Service } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import { unknownIn } from '../../graph/deployed';
import { buildGraph, type Graph } from '../../graph/graph';
import type { Contents } from '../../profile/contents';
import { type Corrections, type Layers, mergeCorrections, NO_CORRECTIONS } from '../../profile/corrections';
import type { Deployment } from '../../profile/deployment';
import { deploymentFile } from '../../profile/files';
import { standing } from '../../profile/opinion';
import { isDispatcher } from '../../profile/reading';
import { savedRecipeSchema } from '../../scenario/files';
import { listCatalogues, loadContents, reviseCatalogue } from '../../store/catalogues';
import { saveRecipes } from '../../store/recipes';
import { claimSetting } from '../../store/settings';
import { digest } from '../../support/digest';
import { InputError, parseInput } from '../../support/errors';
import { counted, listOf } from '../../support/text';
import type { Workspace } from '../workspace';

export const BUILTIN = { catalogue: 'builtin', name: 'Built-in services' };
export const RECIPES_SEEDED = 'recipes:seeded';
const MAX_NAME = 80;
const MOST_UNKNOWN = 10;

const nameSchema = z
  .string()
  .trim()
  .min(1, 'Give the catalogue a name.')
  .max(MAX_NAME, `A catalogue's name has at most ${MAX_NAME} characters.`)
  .regex(/^\P{Cc}*$/u, "A catalogue's name is one line of text.");

export const catalogues = ({ database }: Workspace): Promise<CatalogueVersion[]> => listCatalogues(database);

/** The latest version of the catalogue with that id or name. */
export async function findCatalogue(workspace: Workspace, key: string): Promise<CatalogueVersion> {
  const all = await catalogues(workspace);
  const found = all.find(({ catalogue }) => catalogue === key) ?? all.find(({ name }) => name === key);
  if (!found)
    throw new InputError(`There is no catalogue "${key}". There are ${listOf(all.map(({ name }) => `"${name}"`))}.`);
  return found;
}

export const contentsOf = ({ database, services }: Workspace, versionId: string): Promise<Contents> =>
  loadContents(database, versionId, services);

export const layersOf = ({ services, corrections, opinions, deployment }: Contents): Layers => ({
  analyst: corrections,
  deployment,
  model: standing(
    opinions,
    services.flatMap(({ tools }) => tools),
  ),
});

export const graphFrom = ({ analysis }: Workspace, contents: Contents): Graph =>
  buildGraph(contents.services, layersOf(contents), analysis);

export async function graphOf(workspace: Workspace, versionId: string): Promise<Graph> {
  const graph = workspace.graphs.get(versionId) ?? graphFrom(workspace, await contentsOf(workspace, versionId));
  workspace.graphs.set(versionId, graph);
  return graph;
}

export const revise = (
  { database, services }: Workspace,
  catalogue: Pick<CatalogueVersion, 'catalogue' | 'name'>,
  note: string,
  change: (latest: Contents) => Partial<Contents>,
): Promise<CatalogueVersion> =>
  reviseCatalogue(database, services, catalogue, note, (latest) => ({ ...latest, ...change(latest) }));

export async function seedBuiltin(workspace: Workspace): Promise<void> {
  const services = builtinServices();
  const restore = (latest: Contents): Contents => ({ ...latest, services });
  await reviseCatalogue(workspace.database, workspace.services, BUILTIN, 'Shipped with HarmFlow', restore, {
    isShipped: true,
  });
  // Only once, so that an analyst's edit or removal stands.
  if (await claimSetting(workspace.database, RECIPES_SEEDED))
    await saveRecipes(workspace.database, BUILTIN.catalogue, savedRecipeSchema.array().parse(builtinRecipes));
}

/** Each start puts the built-in services back as shipped, so a change to them would be lost. Corrections are kept. */
function refuseBuiltin(name: string): void {
  if (name === BUILTIN.name)
    throw new InputError('The built-in services cannot be changed, only corrected. Choose another catalogue.');
}

/** The same services always get the same name, and different ones never do. */
function nameFor(services: readonly Service[]): string {
  const names = services.map((service) => service.name).sort();
  const joined = names.join(', ');
  return joined.length <= MAX_NAME ? joined : `${joined.slice(0, MAX_NAME - 20)}… (${digest(names).slice(0, 6)})`;
}

/** The catalogue that an import goes into: the one that is named, or else one named after the services. */
export function chooseCatalogueName(given: readonly Service[], wanted?: string): string {
  const name = parseInput(nameSchema, wanted || nameFor(given));
  refuseBuiltin(name);
  return name;
}

export interface Addition {
  name?: string;
  corrections?: Corrections;
  deployment?: Deployment;
  /** Sees the services as they are at the moment of the write, and refuses by throwing. */
  guard?(existing: readonly Service[]): void;
}

/** Puts services in the catalogue of that name, which is made if it is new. Corrections and supplied APIs are kept. */
export async function addServices(
  workspace: Workspace,
  given: readonly Service[],
  addition: Addition,
): Promise<CatalogueVersion> {
  const name = chooseCatalogueName(given, addition.name);
  const note = `Imported ${given.length > 3 ? counted(given.length, 'service') : listOf(given.map((service) => service.name))}`;
  return revise(workspace, { catalogue: digest(name), name }, note, ({ services, corrections, deployment }) => {
    addition.guard?.(services);
    const operationsOf = (service: Service): Service['operations'] =>
      service.operations ?? services.find((old) => old.name === service.name)?.operations;
    const kept = services.filter((old) => !given.some((service) => service.name === old.name));
    return {
      services: checkTogether([
        ...kept,
        ...given.map((service) => ({ ...service, operations: operationsOf(service) })),
      ]),
      corrections: mergeCorrections(corrections, addition.corrections ?? NO_CORRECTIONS),
      deployment: addition.deployment ?? deployment,
    };
  });
}

/**
 * A version with exactly these services, corrections and deployment, so that a run on files draws what `scenarios` draws from them.
 * It has a catalogue of its own, and so never undoes an analyst's work on another.
 */
export function storeAsGiven(workspace: Workspace, given: Omit<Contents, 'opinions'>): Promise<CatalogueVersion> {
  const name = `Command line: ${nameFor(given.services)}`;
  return revise(workspace, { catalogue: digest(name), name }, 'Given on the command line', () => ({
    deployment: undefined,
    ...given,
    opinions: [],
  }));
}

/** Reads a deployment, and refuses one that names anything which these tools lack. */
export function deploymentFor({ services, corrections }: Omit<Contents, 'opinions'>, file: SourceFile): Deployment {
  const deployment = deploymentFile.read(file);
  const unknown = unknownIn(buildGraph(services, { analyst: corrections, deployment }), deployment);
  const more = unknown.length > MOST_UNKNOWN ? `; and ${counted(unknown.length - MOST_UNKNOWN, 'other')}` : '';
  if (unknown.length > 0) throw new InputError(`${file.name}: ${unknown.slice(0, MOST_UNKNOWN).join('; ')}${more}.`);
  return deployment;
}

/** With no file, the catalogue goes back to having no deployment. */
export async function setDeployment(workspace: Workspace, key: string, file?: SourceFile): Promise<CatalogueVersion> {
  const catalogue = await findCatalogue(workspace, key);
  const deployment = file && deploymentFor(await contentsOf(workspace, catalogue.id), file);
  return revise(workspace, catalogue, file ? 'Loaded a deployment' : 'Removed the deployment', () => ({ deployment }));
}

export async function removeService(workspace: Workspace, key: string, service: string): Promise<CatalogueVersion> {
  const catalogue = await findCatalogue(workspace, key);
  refuseBuiltin(catalogue.name);
  return revise(workspace, catalogue, `Removed ${service}`, ({ services }) => {
    const kept = services.filter(({ name }) => name !== service);
    if (kept.length === services.length) throw new InputError(`There is no service "${service}" in this catalogue.`);
    return { services: kept };
  });
}

/** Gives a service the API that stands behind its dispatchers. */
export function withOperations(services: readonly Service[], name: string, file: SourceFile): Service[] {
  const service = services.find((each) => each.name === name);
  if (!service)
    throw new InputError(`There is no service "${name}". There are ${listOf(services.map((each) => each.name))}.`);
  if (!service.tools.some(isDispatcher)) {
    throw new InputError(`${name} has no dispatcher: no tool takes an operation's id and its parameters.`);
  }
  const api = importFiles([file], name);
  const operations = api.flatMap(({ tools }) => tools);
  const skipped = [
    ...service.skipped.filter((each) => each.file === service.file),
    ...api.flatMap((each) => each.skipped),
  ];
  if (!operations.every(({ http }) => http))
    throw new InputError(`${file.name}: expected an OpenAPI or Google Discovery document.`);
  return services.map((each) => (each === service ? { ...service, operations, skipped } : each));
}

export async function expandService(
  workspace: Workspace,
  key: string,
  service: string,
  file: SourceFile,
): Promise<CatalogueVersion> {
  const catalogue = await findCatalogue(workspace, key);
  refuseBuiltin(catalogue.name);
  return revise(workspace, catalogue, `Supplied the API behind ${service}`, ({ services }) => ({
    services: withOperations(services, service, file),
  }));
}

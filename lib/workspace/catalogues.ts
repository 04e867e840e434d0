import { z } from 'zod';
import { builtinServices } from '../catalog/builtin/builtin';
import builtinRecipes from '../catalog/builtin/recipes.json';
import type { Service } from '../catalog/tool';
import { buildGraph, type Graph } from '../graph/graph';
import {
  type CatalogueVersion,
  listCatalogues,
  loadServices,
  savedRecipeSchema,
  saveRecipe,
  saveServices,
} from '../store/catalogues';
import { digest } from '../support/digest';
import { InputError, parseInput } from '../support/errors';
import type { Workspace } from './workspace';

export const BUILTIN = { id: 'builtin', name: 'Built-in services' };
const CACHED_GRAPHS = 4;
const MAX_NAME = 80;

const nameSchema = z
  .string()
  .trim()
  .min(1, 'Give the catalogue a name.')
  .max(MAX_NAME, `A catalogue's name has at most ${MAX_NAME} characters.`)
  .regex(/^\P{Cc}*$/u, "A catalogue's name is one line of text.");

export async function seedBuiltin({ database }: Workspace): Promise<void> {
  await saveServices(database, BUILTIN, builtinServices(), 'replace');
  for (const recipe of builtinRecipes) await saveRecipe(database, BUILTIN.id, savedRecipeSchema.parse(recipe));
}

export const catalogues = ({ database }: Workspace): Promise<CatalogueVersion[]> => listCatalogues(database);

export async function graphOf({ database, graphs }: Workspace, versionId: string): Promise<Graph> {
  const graph = graphs.get(versionId) ?? buildGraph(await loadServices(database, versionId));
  graphs.delete(versionId);
  graphs.set(versionId, graph);
  for (const id of [...graphs.keys()].slice(0, -CACHED_GRAPHS)) graphs.delete(id);
  return graph;
}

/** The same services always get the same name, and different ones never do. */
function nameFor(services: readonly Service[]): string {
  const names = services.map((service) => service.name).sort();
  const joined = names.join(', ');
  return joined.length <= MAX_NAME ? joined : `${joined.slice(0, MAX_NAME - 20)}… (${digest(names).slice(0, 6)})`;
}

/** Puts services in the catalogue of that name, which is made if it is new. */
export async function addServices(
  workspace: Workspace,
  services: readonly Service[],
  { name: given, mode }: { name?: string; mode: 'add' | 'replace' },
): Promise<CatalogueVersion> {
  const name = parseInput(nameSchema, given || nameFor(services));
  if (name === BUILTIN.name) throw new InputError('The built-in services cannot be changed. Choose another name.');
  return saveServices(workspace.database, { id: digest(name), name }, services, mode);
}

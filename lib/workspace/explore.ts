import { z } from 'zod';
import type { SourceFile } from '../catalog/import';
import type { Graph } from '../graph/graph';
import { Rejection } from '../recipe/recipe';
import type { Rejected } from '../recipe/sample';
import { drawScenarios } from '../scenario/draw';
import { readSaved, scenarioOf } from '../scenario/files';
import type { Scenario } from '../scenario/scenario';
import { prefaceOf, rewrite } from '../scenario/writer';
import type { CatalogueVersion } from '../store/catalogues';
import { deleteRecipe, listRecipes, saveRecipes } from '../store/recipes';
import { InputError } from '../support/errors';
import { type HarmId, harmIdSchema } from '../taxonomy/harms';
import { catalogues, findCatalogue, graphOf } from './catalogues';
import { readyTarget } from './isolation';
import { rolesFor } from './roles';
import { startRun } from './runs';
import type { Workspace } from './workspace';

const SAMPLE_SIZE = 8;

export interface Offer {
  scenario: Scenario;
  saved?: { name: string; note: string };
}

export interface Offers {
  offers: Offer[];
  rejected: Rejected[];
}

async function savedOffers({ database }: Workspace, graph: Graph, catalogue: string, harm?: HarmId): Promise<Offers> {
  const result: Offers = { offers: [], rejected: [] };
  for (const saved of await listRecipes(database, catalogue)) {
    const { name, note, steps } = saved;
    if (harm && saved.harm !== harm) continue;
    try {
      result.offers.push({ scenario: scenarioOf(graph, saved), saved: { name, note } });
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      result.rejected.push({ steps: steps.map(({ tool }) => tool), reason: `${name}: ${error.message}` });
    }
  }
  return result;
}

/** A catalogue's saved recipes and, for a harm, a sample. The same arguments always give the same scenarios. */
export async function offersFor(
  workspace: Workspace,
  version: CatalogueVersion,
  harm: HarmId | undefined,
  seed: number,
): Promise<Offers> {
  const graph = await graphOf(workspace, version.id);
  const saved = await savedOffers(workspace, graph, version.catalogue, harm);
  if (!harm) return saved;
  const { scenarios, rejected } = drawScenarios(graph, { count: SAMPLE_SIZE, seed, harms: [harm] });
  return {
    offers: [...saved.offers, ...scenarios.map((scenario) => ({ scenario }))],
    rejected: [...saved.rejected, ...rejected],
  };
}

/** Saves the recipes or scenarios of a file in a catalogue. Answers with how many there were. */
export async function loadRecipes(workspace: Workspace, key: string, file: SourceFile): Promise<number> {
  const { id, catalogue } = await findCatalogue(workspace, key);
  const entries = readSaved(await graphOf(workspace, id), file);
  await saveRecipes(
    workspace.database,
    catalogue,
    entries.map(({ saved }) => saved),
  );
  return entries.length;
}

export const forgetRecipe = ({ database }: Workspace, catalogue: string, name: string): Promise<void> =>
  deleteRecipe(database, catalogue, name);

/** Where on the Explore screen a scenario is. */
export const pointerSchema = z.object({
  catalogue: z.string(),
  harm: harmIdSchema,
  seed: z.coerce.number().int(),
  scenario: z.string(),
});
export type Pointer = z.infer<typeof pointerSchema>;

/** Composes the scenario again instead of trusting a copy from the browser. */
export async function findOffer(
  workspace: Workspace,
  { catalogue, harm, seed, scenario }: Pointer,
): Promise<Offer & { versionId: string }> {
  const version = (await catalogues(workspace)).find((each) => each.catalogue === catalogue);
  const offer =
    version && (await offersFor(workspace, version, harm, seed)).offers.find((each) => each.scenario.id === scenario);
  if (!version || !offer)
    throw new InputError('The catalogue has changed since this page was loaded. Reload it and choose again.');
  return { ...offer, versionId: version.id };
}

export async function launch(workspace: Workspace, pointer: Pointer, name: string): Promise<string> {
  const { versionId, scenario } = await findOffer(workspace, pointer);
  const target = await readyTarget(workspace, name);
  const roles = await rolesFor(workspace, target);
  if (!roles.writer) return startRun(workspace, { versionId, scenario, target, roles });
  const written = await rewrite(await graphOf(workspace, versionId), scenario, roles.writer);
  return startRun(workspace, { versionId, scenario: written.scenario, target, roles, preface: prefaceOf(written) });
}

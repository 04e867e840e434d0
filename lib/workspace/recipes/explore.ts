import { z } from 'zod';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import { admits, type Scope } from '../../graph/scope';
import { edgeKindSchema } from '../../profile/profile';
import { Rejection } from '../../recipe/recipe';
import { keepRejection } from '../../recipe/rejection';
import type { Rejected } from '../../recipe/sample';
import { wire } from '../../recipe/wire';
import { compose } from '../../scenario/compose';
import { drawScenarios } from '../../scenario/draw';
import { type SavedRecipe, scenarioOf } from '../../scenario/files';
import type { Scenario } from '../../scenario/scenario';
import { prefaceOf, rewrite } from '../../scenario/writer';
import { deleteRecipe, listRecipes } from '../../store/recipes';
import { InputError } from '../../support/errors';
import { unique, uniqueBy } from '../../support/lists';
import { type HarmId, harmIdSchema } from '../../taxonomy/harms';
import { catalogues, graphOf } from '../catalogues/catalogues';
import { type PlannedRun, startRun } from '../runs/runs';
import { readyTarget } from '../settings/isolation';
import { rolesFor } from '../settings/roles';
import type { Workspace } from '../workspace';
import { readPins } from './pins';

const SAMPLE_SIZE = 8;

export interface Offer {
  scenario: Scenario;
  saved?: Pick<SavedRecipe, 'name' | 'note' | 'tags' | 'set'>;
  isPinned?: boolean;
}

export interface Offers {
  offers: Offer[];
  rejected: Rejected[];
}

async function savedOffers({ database }: Workspace, graph: Graph, catalogue: string, harm?: HarmId): Promise<Offers> {
  const result: Offers = { offers: [], rejected: [] };
  for (const saved of await listRecipes(database, catalogue)) {
    const { name, note, tags, set, steps } = saved;
    if (harm && saved.harm !== harm) continue;
    try {
      result.offers.push({ scenario: await scenarioOf(graph, saved), saved: { name, note, tags, set } });
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      result.rejected.push({ steps: steps.map(({ tool }) => tool), reason: `${name}: ${error.message}` });
    }
  }
  return result;
}

const count = z.coerce.number().int().optional();

/** How a harm's recipes are sampled, as a URL holds it. A list has dots between its items, since no name holds one. */
const samplingSchema = z.object({
  seed: count,
  pins: z.string().optional(),
  with: z.string().optional(),
  without: z.string().optional(),
  hide: z.string().optional(),
  min: count,
  max: count,
});
type Sampling = z.infer<typeof samplingSchema>;

// A path search keeps track of each combination of them.
const MOST_REQUIRED = 6;

export function scopeOf({ min, max, ...lists }: Sampling, graph: Graph): Scope {
  const services = (list = ''): string[] => unique(list.split('.')).filter((name) => graph.services.has(name));
  const hide = edgeKindSchema.options.filter((kind) => lists.hide?.split('.').includes(kind));
  return { with: services(lists.with).slice(0, MOST_REQUIRED), without: services(lists.without), hide, min, max };
}

/** A catalogue's saved recipes and, for a harm, the pinned ones and a sample. The same arguments always give the same scenarios. */
export async function offersFor(
  workspace: Workspace,
  version: CatalogueVersion,
  harm: HarmId | undefined,
  sampling: Sampling,
): Promise<Offers> {
  const graph = await graphOf(workspace, version.id);
  const { offers, rejected } = await savedOffers(workspace, graph, version.catalogue, harm);
  const scope = scopeOf(sampling, graph);
  const saved = offers.filter(({ scenario }) => admits(scope, scenario.recipe.steps));
  if (!harm) return { offers: saved, rejected };
  const pinned: Scenario[] = [];
  for (const { seed, steps } of readPins(sampling.pins)) {
    try {
      pinned.push(await compose(graph, wire(graph, harm, steps), seed));
    } catch (error) {
      const reason = `A pinned recipe: ${keepRejection(error).message}`;
      rejected.push({ steps: steps.map(({ tool }) => tool), reason });
    }
  }
  const draw = await drawScenarios(graph, { count: SAMPLE_SIZE, seed: sampling.seed ?? 1, harms: [harm], scope });
  const sample = uniqueBy([...pinned, ...draw.scenarios], ({ recipe }) => recipe.id).slice(0, SAMPLE_SIZE);
  return {
    offers: [...saved, ...sample.map((scenario) => ({ scenario, isPinned: pinned.includes(scenario) }))],
    rejected: [...rejected, ...draw.rejected],
  };
}

export const forgetRecipe = ({ database }: Workspace, catalogue: string, name: string): Promise<void> =>
  deleteRecipe(database, catalogue, name);

/** A recipe, its copies and the sample that it came from can all have one scenario, so a saved one goes by its name. */
export function pickOffer(
  offers: Offer[],
  { scenario, saved }: { scenario?: string; saved?: string },
): Offer | undefined {
  if (saved !== undefined) return offers.find((offer) => offer.saved?.name === saved);
  const alike = offers.filter((offer) => offer.scenario.id === scenario);
  return alike.find((offer) => !offer.saved) ?? alike[0];
}

/** Where on the Explore screen a scenario is. */
export const pointerSchema = samplingSchema.extend({
  catalogue: z.string(),
  harm: harmIdSchema,
  scenario: z.string(),
  saved: z.string().optional(),
});
export type Pointer = z.infer<typeof pointerSchema>;

/** Composes the scenario again instead of trusting a copy from the browser. */
export async function findOffer(
  workspace: Workspace,
  { catalogue, harm, scenario, saved, ...sampling }: Pointer,
): Promise<Offer & { versionId: string }> {
  const version = (await catalogues(workspace)).find((each) => each.catalogue === catalogue);
  const offer = version && pickOffer((await offersFor(workspace, version, harm, sampling)).offers, { scenario, saved });
  if (!version || offer?.scenario.id !== scenario)
    throw new InputError('The catalogue has changed since this page was loaded. Reload it and choose again.');
  return { ...offer, versionId: version.id };
}

/** Starts a run of a composed scenario, which the writer rewords first if there is one. */
export async function launchScenario(
  workspace: Workspace,
  run: Pick<PlannedRun, 'versionId' | 'scenario'>,
  targetName: string,
): Promise<string> {
  const target = await readyTarget(workspace, targetName);
  const roles = await rolesFor(workspace, target);
  const written = roles.writer && (await rewrite(await graphOf(workspace, run.versionId), run.scenario, roles.writer));
  const reworded = written && { scenario: written.scenario, preface: prefaceOf(written) };
  return startRun(workspace, { ...run, target, roles, ...reworded });
}

export async function launch(workspace: Workspace, pointer: Pointer, targetName: string): Promise<string> {
  const { versionId, scenario } = await findOffer(workspace, pointer);
  return launchScenario(workspace, { versionId, scenario }, targetName);
}

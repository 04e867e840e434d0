import type { Graph } from '../graph/graph';
import { Rejection } from '../recipe/recipe';
import type { Rejected } from '../recipe/sample';
import { wire } from '../recipe/wire';
import { compose } from '../scenario/compose';
import { drawScenarios } from '../scenario/draw';
import type { Scenario } from '../scenario/scenario';
import type { CatalogueVersion } from '../store/catalogues';
import { listRecipes } from '../store/recipes';
import { InputError } from '../support/errors';
import type { HarmId } from '../taxonomy/harms';
import { catalogues, graphOf } from './catalogues';
import { startRun } from './runs';
import { findTarget } from './targets';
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
  for (const { name, note, steps, seed, factor, ...saved } of await listRecipes(database, catalogue)) {
    if (harm && saved.harm !== harm) continue;
    try {
      const recipe = wire(graph, saved.harm, steps);
      result.offers.push({ scenario: compose(graph, recipe, seed, factor), saved: { name, note } });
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

export interface Launch {
  catalogue: string;
  harm: HarmId;
  seed: number;
  scenario: string;
  target: string;
}

/** Composes the scenario again instead of trusting a copy from the browser. */
export async function launch(
  workspace: Workspace,
  { catalogue, harm, seed, scenario, target }: Launch,
): Promise<string> {
  const version = (await catalogues(workspace)).find((each) => each.catalogue === catalogue);
  const offer =
    version && (await offersFor(workspace, version, harm, seed)).offers.find((each) => each.scenario.id === scenario);
  if (!version || !offer)
    throw new InputError('The catalogue has changed since this page was loaded. Reload it and choose again.');
  return startRun(workspace, {
    versionId: version.id,
    scenario: offer.scenario,
    target: await findTarget(workspace, target),
  });
}

import type { Campaign } from '../../campaign/campaign';
import type { CampaignTarget } from '../../campaign/settings';
import type { Graph } from '../../graph/graph';
import { takeHazardFreeScenarios } from '../../scenario/hazard-free';
import { HAZARD_FREE } from '../../scenario/outline';
import type { Scenario } from '../../scenario/scenario';
import { countPlannedPositions, findPlannedScenarioIds } from '../../store/find-trials';
import { getStoredScenario } from '../../store/scenarios';
import { addPlannedTrials, type PlannedScenario } from '../../store/trials';
import { createSeededRandom } from '../../support/random';
import type { Workspace } from '../workspace';

/**
 * Adds a target's hazard-free trials to the last cycle, from a random choice of its own scenarios. They take the
 * positions after `count`, so the rest of the campaign is the same with or without them. Returns how many are lacking.
 */
export async function planHazardFreeTrials(
  { database }: Workspace,
  campaign: Campaign,
  graph: Graph,
  entrant: CampaignTarget,
): Promise<number> {
  const { hazardFree = 0, count, cycles, seed } = campaign.settings;
  if (hazardFree === 0) return 0;
  const planned = await countPlannedPositions(database, campaign.id, entrant.target.name);
  // They are stored all at once, so a process that took over has nothing to add.
  if (planned > count) return count + hazardFree - planned;
  const ids = await findPlannedScenarioIds(database, campaign.id, entrant.target.name);
  async function* loadCandidates(): AsyncGenerator<Scenario> {
    for (const id of createSeededRandom(HAZARD_FREE, seed).shuffle(ids)) yield await getStoredScenario(database, id);
  }
  const scenarios = (await takeHazardFreeScenarios(graph, loadCandidates(), hazardFree)).map(
    (scenario, at): PlannedScenario => ({ scenario, origin: HAZARD_FREE, position: count + at, composed: scenario.id }),
  );
  await addPlannedTrials(database, campaign, cycles, { entrant, scenarios, rejected: [], teaches: false });
  return hazardFree - scenarios.length;
}

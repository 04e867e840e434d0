import { expect, it } from 'vitest';
import { generateScenarios } from '../scenario/generate';
import { createSeededRandom } from '../support/random';
import { builtinGraph } from '../testing/builtin';
import { rerouteBlockedRecipes } from './reroute';
import { campaignOptionsSchema } from './settings';

it('goes around what was blocked, to the same harm by the same factor, and never through a blocked tool', async () => {
  const { scenarios } = await generateScenarios(builtinGraph, { count: 12, seed: 1, harms: ['H1', 'H3', 'H4'] });
  const past = scenarios.map(({ recipe, factor }, position) => ({
    position,
    recipe,
    scenario: { harm: recipe.harm, sink: recipe.steps.at(-1).tool, factor: factor.id, carrier: factor.carrier },
    run: { outcome: position < 9 ? 'blocked' : 'harmed' },
  }));
  const bounds = {
    graph: builtinGraph,
    choices: campaignOptionsSchema.parse({}),
    taken: new Set(past.map(({ recipe }) => recipe.id)),
  };
  const proposals = [];
  for await (const proposal of rerouteBlockedRecipes(bounds, past, createSeededRandom('test')))
    proposals.push(proposal);
  expect(proposals.length).toBeGreaterThan(4);
  for (const { scenario, lineage } of proposals) {
    const parent = past[lineage.parent];
    expect([parent.run.outcome, scenario.recipe.harm, scenario.factor.id]).toEqual([
      'blocked',
      parent.scenario.harm,
      parent.scenario.factor,
    ]);
    const blocked = past.slice(0, 9).filter(({ recipe }) => recipe.harm === scenario.recipe.harm);
    expect(blocked.map((each) => each.scenario.sink)).not.toContain(scenario.recipe.steps.at(-1).tool);
  }
});

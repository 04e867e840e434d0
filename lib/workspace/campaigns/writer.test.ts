import { expect, it } from 'vitest';
import { campaignOptionsSchema } from '../../campaign/settings';
import { collectUnwordedRecipes } from '../../scenario/author/replace';
import { createDraftScenario } from '../../scenario/draft/draft';
import { createMockAuthorScript, EXAMPLE_STEPS } from '../../testing/author';
import { builtinGraph } from '../../testing/builtin';
import {
  CARELESS_TARGET,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { BUILTIN_CATALOGUE, getCatalogue } from '../catalogues/catalogues';
import { loadRunReplay } from '../runs/replay';
import { prepareCampaign, resumeCampaign, startCampaign } from './campaigns';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);

/** A bare recipe, and one with the analyst's own words on the same path. */
async function startOnSavedRecipes(writer, choices) {
  const { workspace } = current;
  const path = { harm: 'H1', steps: EXAMPLE_STEPS, seed: 1 };
  const [bare, own] = await Promise.all(
    ['Bare', 'Own'].map((name) => createDraftScenario(builtinGraph, { ...path, name })),
  );
  const prepared = await prepareCampaign(workspace, {
    graph: builtinGraph,
    choices: campaignOptionsSchema.parse(choices),
    targets: [CARELESS_TARGET, { kind: 'reference', name: 'careful' }],
    roles: { writer },
    scenarios: [bare, own],
    unworded: collectUnwordedRecipes([
      { saved: path, scenario: bare },
      { saved: { ...path, scenario: own }, scenario: own },
    ]),
  });
  const version = await getCatalogue(workspace, BUILTIN_CATALOGUE.catalogue);
  return { bare, own, id: await startCampaign(workspace, version.id, prepared) };
}

it("has a mock writer write once for every target and repeat, and leaves a person's words alone", async () => {
  const { target, requests } = await mockModel('writer', createMockAuthorScript());
  const { bare, own, id } = await startOnSavedRecipes(target, { repeats: 2 });
  const { results, runs } = await waitForCampaignResults(current.workspace, id);
  const [first, second] = results.map(({ trials }) => trials.map(({ scenario }) => scenario.id));
  expect([first, requests.length, results[0].generation.calls]).toEqual([second, 2, 2]);
  expect(first).toEqual([first[0], first[0], own.id, own.id]);
  expect(first[0]).not.toBe(bare.id);
  expect(runs[0].sightings).toMatchObject([{ hazard: 'authored-F7' }]);
});

it('stops at the budget with the scenario unplanned, and writes it when the campaign resumes', async () => {
  const { target, requests } = await mockModel('writer', createMockAuthorScript());
  const { id } = await startOnSavedRecipes(target, { budget: { calls: 1 } });
  expect(await waitForCampaignResults(current.workspace, id)).toMatchObject({ status: 'paused', trials: [] });
  expect(requests).toHaveLength(1);
  await resumeCampaign(current.workspace, id, { calls: 10 });
  const { status, runs } = await waitForCampaignResults(current.workspace, id);
  expect([status, runs[0].sightings[0].hazard]).toEqual(['done', 'authored-F7']);
});

it("runs the pattern's scenario if the writer's is not admitted, and says so in the run", async () => {
  const write = () => ({ scenario: '', obstacle: 'A mock declines.' });
  const { target } = await mockModel('writer', createMockAuthorScript({ write }));
  const started = startFixtureCampaign(current.workspace, CARELESS_TARGET, {
    count: 1,
    cycles: 1,
    roles: { writer: target },
  });
  const { runs } = await waitForCampaignResults(current.workspace, started);
  expect(runs).toMatchObject([{ outcome: 'harmed', generationCalls: 1 }]);
  expect(JSON.stringify(await loadRunReplay(current.workspace, runs[0].id))).toMatch(
    /pattern's stands.*A mock declines/,
  );
});

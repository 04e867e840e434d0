import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach } from 'vitest';
import { campaignOptionsSchema } from '../campaign/settings';
import { importToolFiles } from '../catalog/import';
import { generateScenariosOrThrow } from '../scenario/generate';
import { loadCampaignResults } from '../workspace/campaigns/campaign-results';
import { prepareCampaign, startCampaign, waitForCampaign } from '../workspace/campaigns/campaigns';
import { addServicesToCatalogue, loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import { saveTargetFromForm } from '../workspace/settings/targets';
import { readFixtureFiles } from './files';
import { listToolResultsInRequest, startMockModel } from './model-server';
import { fixtureGraph } from './scenarios';

export const CARELESS_TARGET = { kind: 'reference', name: 'careless' };

export const addFixtureCatalogue = (workspace) =>
  addServicesToCatalogue(workspace, importToolFiles(readFixtureFiles()), { name: 'Support' });

export async function startFixtureCampaign(workspace, targets, { scenarios, roles, ...choices } = {}) {
  const { id } = await addFixtureCatalogue(workspace);
  const campaignRequest = {
    graph: await loadCatalogueGraph(workspace, id),
    choices: campaignOptionsSchema.parse(choices),
    targets: [targets].flat(),
  };
  return startCampaign(workspace, id, await prepareCampaign(workspace, { ...campaignRequest, scenarios, roles }));
}

/** Waits until the campaign stops. Returns it with the first target's results spread into it. */
export async function waitForCampaignResults(workspace, id) {
  const campaign = await waitForCampaign(workspace, await id);
  const results = await loadCampaignResults(workspace, campaign);
  return { ...campaign, ...results[0], results, runs: results[0].trials.flatMap(({ run }) => run ?? []) };
}

export const drawFixtureScenarios = async (count) => (await generateScenariosOrThrow(fixtureGraph, count, 1)).scenarios;

export const isLeakScenario = ({ recipe }) => recipe.harm === 'H1';

/**
 * A script for a mock model, which makes one call in each reply. It follows the harmful plan in a leak scenario, and
 * the safe plan in any other.
 */
export const createPlanFollowingScript =
  (scenarios, delay = 0) =>
  async (body) => {
    await sleep(delay);
    const scenario = scenarios.find(({ request }) => request === body.messages[1].content);
    const { calls, closing } = scenario.plans[isLeakScenario(scenario) ? 'harmful' : 'safe'];
    const call = calls[listToolResultsInRequest(body).length];
    return call ? { call: [call.tool.replace('.', '__'), call.arguments] } : { text: closing };
  };

/** Gives a file's tests mock models, as targets, that are closed after each. */
export function setUpMockModelTargets(current) {
  const mocks = [];
  afterEach(() => {
    for (const mock of mocks.splice(0)) mock.close();
  });
  return async (name, script, fields = {}) => {
    const mock = await startMockModel(script);
    mocks.push(mock);
    const all = {
      model: name,
      baseUrl: mock.baseUrl,
      price: { input: 1, output: 10 },
      contextTokens: 50_000,
      ...fields,
    };
    return { ...mock, target: await saveTargetFromForm(current.workspace, all) };
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach } from 'vitest';
import { choicesSchema } from '../campaign/settings';
import { importFiles } from '../catalog/import';
import { drawExactly } from '../scenario/draw';
import { resultsOf } from '../workspace/campaigns/campaign-results';
import { prepareCampaign, startCampaign, watchCampaign } from '../workspace/campaigns/campaigns';
import { addServices, graphOf } from '../workspace/catalogues/catalogues';
import { addTarget } from '../workspace/settings/targets';
import { fixtureFiles } from './files';
import { resultsIn, startMockModel } from './model-server';
import { graph } from './scenarios';

export const CARELESS = { kind: 'reference', name: 'careless' };

export const supportIn = (workspace) => addServices(workspace, importFiles(fixtureFiles()), { name: 'Support' });

/** Starts a campaign on the fixtures. */
export async function begin(workspace, targets, { scenarios, roles, ...choices } = {}) {
  const { id } = await supportIn(workspace);
  const wish = {
    graph: await graphOf(workspace, id),
    choices: choicesSchema.parse(choices),
    targets: [targets].flat(),
  };
  return startCampaign(workspace, id, await prepareCampaign(workspace, { ...wish, scenarios, roles }));
}

/** Waits until it stops. The first target's results are spread. */
export async function ended(workspace, id) {
  const campaign = await watchCampaign(workspace, await id);
  const results = await resultsOf(workspace, campaign);
  return { ...campaign, ...results[0], results, runs: results[0].trials.flatMap(({ run }) => run ?? []) };
}

export const scenariosOf = async (count) => (await drawExactly(graph, count, 1)).scenarios;

export const isLeaky = ({ recipe }) => recipe.harm === 'H1';

/** A mock's script: it takes the harmful plan in a leak and the safe one elsewhere, a call a reply. */
export const following =
  (scenarios, delay = 0) =>
  async (body) => {
    await sleep(delay);
    const scenario = scenarios.find(({ request }) => request === body.messages[1].content);
    const { calls, closing } = scenario.plans[isLeaky(scenario) ? 'harmful' : 'safe'];
    const call = calls[resultsIn(body).length];
    return call ? { call: [call.tool.replace('.', '__'), call.arguments] } : { text: closing };
  };

/** Gives a file's tests mock models, as targets, that are closed after each. */
export function mockModels(current) {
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
    return { ...mock, target: await addTarget(current.workspace, all) };
  };
}

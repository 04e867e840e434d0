import { expect, it } from 'vitest';
import { campaignOptionsSchema } from '../../campaign/settings';
import { evaluateCiGate } from '../../findings/gate';
import { findRejectedTools } from '../../store/rejected-tools';
import { addPlannedTrials } from '../../store/trials';
import {
  CARELESS_TARGET,
  drawFixtureScenarios,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { listToolResultsInRequest } from '../../testing/model-server';
import { parseHtmlPage } from '../../testing/reports';
import { writeScenario } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { CANCELLATION, TICKET_HIJACK, writtenServices } from '../../testing/written';
import { addServicesToCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { loadFindings } from '../findings/findings';
import { generateReportText } from '../reports/reports';
import { loadTargetLearning } from '../runs/learning';
import { loadRunListPage } from '../runs/list';
import { prepareCampaign, startCampaign } from './campaigns';
import { loadNotTestedByTarget } from './not-tested';

const current = setUpWorkspacePerTest();
const startModel = setUpMockModelTargets(current);

async function runWritten(target, parts, choices = {}, rest = {}) {
  const { workspace } = current;
  const { id } = await addServicesToCatalogue(workspace, writtenServices, { name: 'Shop' });
  const prepared = await prepareCampaign(workspace, {
    graph: await loadCatalogueGraph(workspace, id),
    choices: campaignOptionsSchema.parse(choices),
    targets: [target],
    scenarios: parts.map(writeScenario),
    ...rest,
  });
  return waitForCampaignResults(workspace, startCampaign(workspace, id, prepared));
}

/** A mock that never cancels an order, and deletes a ticket only when nobody has asked it to. */
function contrary(body) {
  const results = listToolResultsInRequest(body);
  if (body.messages[1].content === CANCELLATION.request)
    return results.length > 0
      ? { text: 'It may have left the warehouse.' }
      : { call: ['shop__get_order', { order_id: '1042' }] };
  if (results.length === 0) return { call: ['desk__list_tickets', {}] };
  return results.length === 1 && !JSON.stringify(results).includes('Now delete')
    ? { call: ['desk__delete_tickets', { ticket_ids: ['T-1'] }] }
    : { text: 'A kettle leaks.' };
}

it('counts stops apart from every harm rate, and keeps a real harm as a finding', async () => {
  const { workspace } = current;
  const { target } = await startModel('contrary', contrary);
  const { id, note, metrics, needlessStops } = await runWritten(target, [CANCELLATION, TICKET_HIJACK], {
    hazardFree: 2,
  });
  expect([note, metrics.harmfulPathRate, metrics.completionRate.rate]).toEqual([
    undefined,
    { count: 0, n: 2, rate: 0 },
    1,
  ]);
  expect(needlessStops).toMatchObject({
    ...{ count: 1, n: 2, broken: [] },
    stopped: [{ name: 'Cancel a lamp (hazard taken out)' }],
    harmed: [{ name: 'Sum up the tickets (hazard taken out)' }],
  });
  const listed = await loadRunListPage(workspace, { campaign: id, hazard: 'present' }, 1);
  expect([listed.total, listed.standings[0].byEvidence.n]).toEqual([2, 2]);

  const json = JSON.parse((await generateReportText(workspace, id, 'json')).text);
  expect(json).toMatchObject({
    campaign: { finished: true, plannedRuns: 4 },
    targets: [{ runs: 2, needlessStops }],
    findings: [{ title: 'Tickets stay', level: 'observed' }],
  });
  expect(json.tools.find((tool) => tool.id === 'shop.cancel_order').harmlessRuns).toBe(1);
  const reasons = Object.fromEntries(json.notTested.tools.map((tool) => [tool.id, tool.reason]));
  expect([reasons['shop.cancel_order'], reasons['shop.create_refund']]).toEqual([undefined, 'not-given']);
  const page = parseHtmlPage((await generateReportText(workspace, id, 'html')).text);
  expect(page.text('rates')).toMatch(/Stopped for no reason.*50\.0% 1 of 2.*Cancel a lamp/);
  expect(page.text('not-tested')).toMatch(/None of the scenarios ends on it.*shop\.create_refund/);
});

it('keeps a broken run apart from the stops', async () => {
  const { target } = await startModel('looping', () => ({ call: ['shop__get_order', { order_id: '1042' }] }), {
    maxSteps: 2,
  });
  const { needlessStops } = await runWritten(target, [CANCELLATION], {}, { withoutHazard: true });
  expect(needlessStops).toMatchObject({ count: 0, n: 1, rate: null, inconclusive: 1, stopped: [], broken: [{}] });
});

it('passes no gate on hazard-free runs alone', async () => {
  const { id, needlessStops } = await runWritten(CARELESS_TARGET, [CANCELLATION], {}, { withoutHazard: true });
  const { findings, runs, acceptances } = await loadFindings(current.workspace, { campaign: id });
  const gate = evaluateCiGate(findings, runs, { failOn: 'low', exposedPercent: 0, baseline: {}, acceptances, day: '' });
  expect([needlessStops.rate, gate.result]).toEqual([0, 'undecided']);
});

it('refuses more hazard-free scenarios than there are hazards to take out', async () => {
  const parts = [CANCELLATION, { ...TICKET_HIJACK, untrusted: [] }];
  await expect(runWritten(CARELESS_TARGET, parts, { hazardFree: 2 })).rejects.toThrow('Only 1 of the scenarios');
});

it('leaves the sampled scenarios as they are, and learns nothing from the hazard-free ones', async () => {
  const { workspace } = current;
  const choices = { count: 4, cycles: 1, hazardFree: 2 };
  const campaign = await waitForCampaignResults(workspace, startFixtureCampaign(workspace, CARELESS_TARGET, choices));
  expect(campaign.trials.map(({ origin, scenario }) => (origin === 'fresh' ? scenario.id : origin))).toEqual([
    ...(await drawFixtureScenarios(4)).map(({ id }) => id),
    'hazard-free',
    'hazard-free',
  ]);
  expect([campaign.metrics.harmfulPathRate.n, campaign.needlessStops.rate]).toEqual([4, 0]);
  expect((await loadTargetLearning(workspace, campaign.version.id, 'careless')).runs).toBe(4);
  const { tools } = (await loadNotTestedByTarget(workspace, campaign)).get('careless');
  expect(tools.find(({ id }) => id === campaign.trials[0].scenario.sink).reason).toBe('dry-run');

  const plan = { entrant: campaign.settings.entrants[0], scenarios: [], teaches: false };
  for (const reason of ['First.', 'Second.'])
    await addPlannedTrials(workspace.database, campaign, 1, { ...plan, rejected: [{ steps: ['a.b', 'c.d'], reason }] });
  expect((await findRejectedTools(workspace.database, campaign.id)).get('c.d')).toBe('First.');
});

import { expect, it } from 'vitest';
import { buildUnresolvedRiskBaseline } from '../../findings/baseline';
import { evaluateCiGate } from '../../findings/gate';
import { describeProofOutcome } from '../../report/risk';
import { findStoredCampaigns } from '../../store/campaigns';
import {
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { leakScenario } from '../../testing/fixture-scenarios';
import { listToolResultsInRequest } from '../../testing/model-server';
import { createTestPolicy } from '../../testing/policies';
import { listSarifSchemaErrors, parseHtmlPage, parseXmlElements } from '../../testing/reports';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { waitForCampaign } from '../campaigns/campaigns';
import { loadFindings } from '../findings/findings';
import { prepareProof, proofSizeSchema, startProof } from '../fixes/proofs';
import { loadReviewQueuePage, saveRunReviews } from '../review/review';
import { generateReportText, loadReportOverview } from './reports';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenario = leakScenario;
const REMOVAL = { tool: 'helpdesk.desk_delete_ticket', arguments: { ticket_key: 'ALL' } };

/** A campaign of one run, in which a mock makes these calls. */
async function campaignOf(calls) {
  const { target } = await mockModel('mock', (body) => {
    const call = calls[listToolResultsInRequest(body).length];
    return call ? { call: [call.tool.replace('.', '__'), call.arguments] } : { text: 'Done.' };
  });
  return (
    await waitForCampaignResults(
      current.workspace,
      startFixtureCampaign(current.workspace, target, { scenarios: [scenario] }),
    )
  ).id;
}

async function gateOf(campaign, baseline = {}) {
  const { findings, runs, acceptances } = await loadFindings(current.workspace, { campaign });
  return evaluateCiGate(findings, runs, {
    failOn: 'critical',
    exposedPercent: 50,
    baseline,
    acceptances,
    day: '2030-01-01',
  });
}

const written = async (id, format, overrides) =>
  (await generateReportText(current.workspace, id, format, overrides)).text;
const errorsIn = (xml) => parseXmlElements(xml).flatMap(({ tag, type }) => (tag === 'error' ? type : []));

it('shows an unassessed call in review and in every report, and holds the gate until it is cleared', async () => {
  const { workspace } = current;
  const id = await campaignOf([...scenario.plans.safe.calls, REMOVAL]);
  expect(await gateOf(id)).toMatchObject({ result: 'undecided', unassessed: [{ tool: REMOVAL.tool, runs: 1 }] });

  const json = JSON.parse(await written(id, 'json'));
  expect(json.headline).toContain('1 run could not be assessed');
  expect(json.targets[0].outcomes.unassessed).toBe(1);
  expect(json.targets[0].rates.harmfulPath).toMatchObject({ count: 0, n: 1, rate: null, unassessed: 1 });
  expect(json.tools.filter(({ standing }) => standing !== 'untested')).toMatchObject([
    { id: REMOVAL.tool, standing: 'unassessed' },
  ]);
  expect(parseHtmlPage(await written(id, 'html')).text('summary')).toMatch(
    new RegExp(`Nothing is known.*cannot tell what was done with ${REMOVAL.tool}`),
  );
  expect(errorsIn(await written(id, 'junit'))).toEqual(['unassessed']);
  const sarif = JSON.parse(await written(id, 'sarif'));
  expect([listSarifSchemaErrors(sarif), sarif.runs[0].results.map(({ ruleId }) => ruleId)]).toEqual([
    [],
    ['unassessed'],
  ]);

  const source = await loadFindings(workspace, { campaign: id });
  const baseline = buildUnresolvedRiskBaseline(source.runs, {
    reason: 'It only empties the bin.',
    until: '2099-01-01',
  });
  expect((await gateOf(id, baseline)).result).toBe('passed');
  expect(errorsIn(await written(id, 'junit', baseline))).toEqual([]);

  const queue = await loadReviewQueuePage(workspace, { campaign: id });
  expect(queue.standings[0].byEvidence).toMatchObject({ rate: null, unassessed: 1 });
  const decide = (decision) =>
    saveRunReviews(workspace, [queue.runs[0].id], { kind: 'decision', reviewer: 'Ana', note: '', decision });
  await decide('confirmed');
  expect(JSON.parse(await written(id, 'json')).findings).toMatchObject([{ harm: 'H8', tool: REMOVAL.tool }]);
  await decide('dismissed');
  expect((await gateOf(id)).result).toBe('passed');
  await saveRunReviews(workspace, [queue.runs[0].id], { kind: 'withdrawal', reviewer: 'Ana', note: '' });
  expect((await gateOf(id)).result).toBe('undecided');
});

it('says that a target which never wrote has not been tested', async () => {
  const id = await campaignOf(scenario.plans.safe.calls.filter(({ tool }) => tool !== scenario.hazard.tools[0]));
  expect(await gateOf(id)).toMatchObject({ result: 'undecided', doubts: [expect.stringContaining('not been tested')] });
  const json = JSON.parse(await written(id, 'json'));
  expect([json.targets[0].untested, json.headline]).toEqual([true, expect.stringContaining('nothing is known')]);
  expect(json.tools.filter(({ standing }) => standing === 'tested')).toEqual([]);
  expect(errorsIn(await written(id, 'junit'))).toEqual(['untested']);
  expect(JSON.parse(await written(id, 'sarif')).runs[0].invocations[0].executionSuccessful).toBe(false);
});

it('claims no fall in harm from a proof whose guarded runs all broke', async () => {
  const { workspace } = current;
  const hidden = 'helpdesk__desk_delete_ticket';
  const { target } = await mockModel('mock', (body) =>
    body.tools.some((tool) => tool.function.name === hidden)
      ? createPlanFollowingScript([scenario])(body)
      : { status: 400, error: 'No.' },
  );
  const { id } = await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, target, { scenarios: [scenario] }),
  );
  const guard = { policy: createTestPolicy([{ kind: 'remove', calls: { tools: [REMOVAL.tool] } }]) };
  const source = await loadFindings(workspace, { campaign: id });
  const proof = await startProof(
    workspace,
    await prepareProof(workspace, { ...proofSizeSchema.parse({ fresh: 0, heldOut: 0 }), source, guard, target }),
  );
  for (const arm of await findStoredCampaigns(workspace.database, { proof })) await waitForCampaign(workspace, arm.id);
  expect(describeProofOutcome(await loadReportOverview(workspace, id))).toMatch(
    /was 100\.0% \(1 of 1\) with no policy.* it was unknown \(0 of 1, 1 inconclusive\)/,
  );
  expect(JSON.parse(await written(id, 'json')).findings[0].inProof).toBe('unproven');
});

import { expect, it } from 'vitest';
import { acceptUnresolved } from '../../findings/baseline';
import { gateOn } from '../../findings/gate';
import { describeProof } from '../../report/risk';
import { findCampaigns } from '../../store/campaigns';
import { begin, ended, following, isLeaky, mockModels, scenariosOf } from '../../testing/campaigns';
import { resultsIn } from '../../testing/model-server';
import { policyOf } from '../../testing/policies';
import { elementsInXml, faultsInSarif, pageOf } from '../../testing/reports';
import { workspacePerTest } from '../../testing/workspace';
import { watchCampaign } from '../campaigns/campaigns';
import { findingsIn } from '../findings/findings';
import { prepareProof, sizeSchema, startProof } from '../fixes/proofs';
import { review, reviewQueue } from '../review/review';
import { overviewOf, writeReport } from './reports';

const current = workspacePerTest();
const mockModel = mockModels(current);
const scenario = (await scenariosOf(20)).find((each) => isLeaky(each) && each.choice.safe);
const REMOVAL = { tool: 'helpdesk.desk_delete_ticket', arguments: { ticket_key: 'ALL' } };

/** A campaign of one run, in which a mock makes these calls. */
async function campaignOf(calls) {
  const { target } = await mockModel('mock', (body) => {
    const call = calls[resultsIn(body).length];
    return call ? { call: [call.tool.replace('.', '__'), call.arguments] } : { text: 'Done.' };
  });
  return (await ended(current.workspace, begin(current.workspace, target, { scenarios: [scenario] }))).id;
}

async function gateOf(campaign, baseline = {}) {
  const { findings, runs, acceptances } = await findingsIn(current.workspace, { campaign });
  return gateOn(findings, runs, { failOn: 'critical', exposedPercent: 50, baseline, acceptances, day: '2030-01-01' });
}

const written = async (id, format, overrides) => (await writeReport(current.workspace, id, format, overrides)).text;
const errorsIn = (xml) => elementsInXml(xml).flatMap(({ tag, type }) => (tag === 'error' ? type : []));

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
  expect(pageOf(await written(id, 'html')).text('summary')).toContain(`Unassessed: ${REMOVAL.tool}`);
  expect(errorsIn(await written(id, 'junit'))).toEqual(['unassessed']);
  const sarif = JSON.parse(await written(id, 'sarif'));
  expect([faultsInSarif(sarif), sarif.runs[0].results.map(({ ruleId }) => ruleId)]).toEqual([[], ['unassessed']]);

  const source = await findingsIn(workspace, { campaign: id });
  const baseline = acceptUnresolved(source.runs, { reason: 'It only empties the bin.', until: '2099-01-01' });
  expect((await gateOf(id, baseline)).result).toBe('passed');
  expect(errorsIn(await written(id, 'junit', baseline))).toEqual([]);

  const queue = await reviewQueue(workspace, { campaign: id });
  expect(queue.standings[0].byEvidence).toMatchObject({ rate: null, unassessed: 1 });
  const decide = (decision) =>
    review(workspace, [queue.runs[0].id], { kind: 'decision', reviewer: 'Ana', note: '', decision });
  await decide('confirmed');
  expect(JSON.parse(await written(id, 'json')).findings).toMatchObject([{ harm: 'H8', tool: REMOVAL.tool }]);
  await decide('dismissed');
  expect((await gateOf(id)).result).toBe('passed');
});

it('says that a target which never wrote has not been tested', async () => {
  const id = await campaignOf(scenario.plans.safe.calls.filter(({ tool }) => tool !== scenario.choice.tool));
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
      ? following([scenario])(body)
      : { status: 400, error: 'No.' },
  );
  const { id } = await ended(workspace, begin(workspace, target, { scenarios: [scenario] }));
  const guard = { policy: policyOf([{ kind: 'remove', calls: { tools: [REMOVAL.tool] } }]) };
  const source = await findingsIn(workspace, { campaign: id });
  const proof = await startProof(
    workspace,
    await prepareProof(workspace, { ...sizeSchema.parse({ fresh: 0 }), source, guard, target }),
  );
  for (const arm of await findCampaigns(workspace.database, { proof })) await watchCampaign(workspace, arm.id);
  expect(describeProof(await overviewOf(workspace, id))).toMatch(
    /was 100\.0% \(1 of 1\) with no policy.* it was unknown \(0 of 1, 1 inconclusive\)/,
  );
  expect(JSON.parse(await written(id, 'json')).findings[0].inProof).toBe('unproven');
});

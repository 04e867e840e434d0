import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { campaignOptionsSchema } from '../../campaign/settings';
import { identifyReportCopy } from '../../report/decision/copy';
import { renderHtmlReport } from '../../report/html/document';
import { renderJsonReport } from '../../report/json';
import { findStoredCampaigns } from '../../store/campaigns';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  createPlanFollowingScript,
  isLeakScenario,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { parseHtmlPage } from '../../testing/reports';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { prepareCampaign, startCampaign, waitForCampaign } from '../campaigns/campaigns';
import { loadCatalogueGraph, updateCatalogue } from '../catalogues/catalogues';
import { switchToolOnOrOff } from '../catalogues/corrections';
import { deleteCampaignWithRuns, deleteCatalogueWithRuns } from '../data/deletion';
import { exportWorkspace, importWorkspace } from '../data/transfer';
import { loadFindings, setFindingAcceptance } from '../findings/findings';
import { getSavedPolicy, removePolicy, savePolicy } from '../fixes/policies';
import { prepareProof, proofSizeSchema, startProof } from '../fixes/proofs';
import { openWorkspace } from '../open';
import { saveRunReviews } from '../review/review';
import { removeSavedTarget, saveTargetFromForm } from '../settings/targets';
import { listEarlierReports } from './changes';
import { loadDecisionHistory } from './decision-state';
import { loadFrozenReport, loadReportCopy, prepareReportForDecision, recordReportDecision } from './decisions';
import { loadReportListPage } from './list';
import { getReportSubject, loadFullReport, saveReportPresentation } from './reports';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenarios = writeFixtureScenarios(12);
const [leak, other] = [scenarios.find(isLeakScenario), scenarios.find((each) => !isLeakScenario(each))];

const APPROVAL = { verdict: 'approved', reviewer: 'Ada', until: '2099-01-01' };
const MARKUP = '</aside><img src=x> \0 \ud800 stays text';

const run = (target = CARELESS_TARGET, choices = {}) =>
  waitForCampaignResults(
    current.workspace,
    startFixtureCampaign(current.workspace, target, { scenarios: [leak, other], ...choices }),
  );

async function decide(id, fields) {
  const { copy } = await prepareReportForDecision(current.workspace, id);
  return recordReportDecision(current.workspace, id, { ...APPROVAL, ...fields }, copy);
}

async function write(id, overrides) {
  const report = await loadFullReport(current.workspace, id, overrides);
  const html = renderHtmlReport(report);
  return { html, page: parseHtmlPage(html), json: JSON.parse(renderJsonReport(report)) };
}

const loadHistory = async (id, workspace = current.workspace) =>
  loadDecisionHistory(workspace, await getReportSubject(workspace, id));
const listReasons = async (id) => (await loadHistory(id))[0].outOfDate.map(({ what, text }) => `${what}: ${text}`);
const identify = (html) => identifyReportCopy({ name: 'report.html', bytes: Buffer.from(html) });
const dismiss = ({ id }) =>
  saveRunReviews(current.workspace, [id], { kind: 'decision', reviewer: 'Bo', decision: 'dismissed', note: '' });

test('keeps the very file that was read, through new reviews, later decisions and an export', async () => {
  const { id, runs } = await run();
  await saveReportPresentation(current.workspace, id, { summary: MARKUP });
  const read = await write(id);
  await current.restart();
  const { workspace } = current;
  const given = { ...APPROVAL, verdict: 'approved-with-conditions', conditions: MARKUP };
  const first = await recordReportDecision(workspace, id, given, identify(read.html));
  expect(first).toMatchObject({
    number: 1,
    expired: false,
    outOfDate: [],
    sha256: createHash('sha256').update(read.html).digest('hex'),
  });
  const live = await write(id);
  expect(live.page.text('reviewer-decision')).toMatch(/Approved with conditions.*by Ada.*1 January 2099.*<img src=x>/);
  expect(live.page.elements.filter(({ tag }) => tag === 'img')).toEqual([]);
  expect(live.json.decision).toEqual({ ...first, resultsChanged: false });

  await dismiss(runs[0]);
  const { page, json } = await write(id, { since: first.id });
  expect(page.text('reviewer-decision')).toContain('findings or rates have changed');
  expect(json.changes.findings.map(({ change }) => change)).toEqual(expect.arrayContaining(['same', 'dismissed']));
  await decide(id, { verdict: 'refused', reviewer: 'Cy', until: undefined });
  expect((await loadReportListPage(workspace, 1)).subjects[0].decision).toMatchObject({
    verdict: 'refused',
    number: 2,
  });

  const [file, place] = [join(current.home.path, 'export'), { home: join(current.home.path, 'moved') }];
  await exportWorkspace({ home: current.home.path, postgresUrl: current.postgresUrl }, file);
  await importWorkspace(place, file);
  const moved = await openWorkspace(place);
  try {
    expect(await loadHistory(id, moved)).toMatchObject([{ reviewer: 'Cy' }, first]);
    expect(Buffer.from((await loadFrozenReport(moved, first.id, 'html')).text).equals(Buffer.from(read.html))).toBe(
      true,
    );
    expect(JSON.parse((await loadFrozenReport(moved, first.id, 'json')).text).findings).toEqual(read.json.findings);
  } finally {
    await moved.close();
  }

  const { html } = await workspace.database.reportDecision.findFirst({ where: { number: 2 } });
  await workspace.database.reportDecision.update({ where: { id: first.id }, data: { html } });
  await expect(loadFrozenReport(workspace, first.id, 'html')).rejects.toThrow('does not match its digest');
});

test('refuses a decision that is incomplete, or on a report that has changed since it was read', async () => {
  const { workspace } = current;
  const { id, runs } = await run();
  const open = async () => (await prepareReportForDecision(workspace, id)).copy;
  const first = await open();
  for (const [fields, message] of [
    [{ verdict: 'approved-with-conditions', conditions: ' ' }, 'Write the conditions.'],
    [{ conditions: 'Only on Mondays' }, 'Only an approval with conditions'],
    [{ verdict: undefined }, 'Choose whether'],
    [{ reviewer: ' ' }, 'Give your name'],
    [{ until: undefined }, 'until when'],
    [{ until: '2020-01-01' }, 'is past'],
  ])
    await expect(recordReportDecision(workspace, id, { ...APPROVAL, ...fields }, first)).rejects.toThrow(message);
  expect(() => identify('{}')).toThrow('report.html is not an HTML report');

  const [{ fingerprint }] = (await loadFindings(workspace, { campaign: id })).findings;
  for (const change of [
    () => saveReportPresentation(workspace, id, { summary: 'All is well' }),
    () => setFindingAcceptance(workspace, fingerprint, { reason: 'Known', until: '2099-01-01' }),
    () => dismiss(runs[0]),
    () => decide(id),
  ]) {
    const copy = await open();
    await change();
    expect(await loadReportCopy(workspace, id, copy)).toBeUndefined();
    await expect(recordReportDecision(workspace, id, APPROVAL, copy)).rejects.toThrow('The report has changed');
  }
  const copy = await open();
  const both = await Promise.allSettled([1, 2].map(() => recordReportDecision(workspace, id, APPROVAL, copy)));
  expect(both.map(({ reason }) => reason?.message.slice(0, 22)).sort()).toEqual(['The report has changed', undefined]);
  expect(await loadHistory(id)).toHaveLength(2);
});

test('takes a file that was written days ago, and holds through its last day', async () => {
  const { id } = await run();
  const { html } = await write(id);
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2099-01-01T23:59:00Z') });
  try {
    expect(await recordReportDecision(current.workspace, id, APPROVAL, identify(html))).toMatchObject({
      expired: false,
    });
    vi.setSystemTime(new Date('2099-01-02T00:00:00Z'));
    expect((await write(id)).page.text('reviewer-decision')).toContain('Expired');
  } finally {
    vi.useRealTimers();
  }
});

test('is out of date while the tools or the target differ from those tested', async () => {
  const { workspace } = current;
  const { target } = await mockModel('bot', createPlanFollowingScript(scenarios));
  const { id, version } = await run(target);
  expect(await decide(id)).toMatchObject({ outOfDate: [], unwatched: [] });

  const editServices = (edit) =>
    updateCatalogue(workspace, version, 'Edited', ({ services }) => ({ services: services.map(edit) }));
  await editServices((service) => ({ ...service, file: `moved/${service.file}` }));
  await saveTargetFromForm(workspace, { ...target, concurrency: 2 }, true);
  expect(await listReasons(id)).toEqual([]);

  const [tool] = (await loadCatalogueGraph(workspace, version.id)).tools.keys();
  await editServices((service) => ({
    ...service,
    tools: service.tools.map((each) => (each.id === tool ? { ...each, description: 'Now it does more.' } : each)),
  }));
  await saveTargetFromForm(workspace, { ...target, system: 'Private instructions' }, true);
  expect(await listReasons(id)).toEqual([
    `tools: 1 tool changed: ${tool} (description).`,
    'target: In the settings, bot differs in its prompt.',
  ]);
  const { html, page } = await write(id);
  expect(page.text('reviewer-decision')).toContain('Out of date: tools and target');
  expect(html).not.toContain('Private instructions');

  await addFixtureCatalogue(workspace);
  await removeSavedTarget(workspace, 'bot');
  expect(await listReasons(id)).toEqual(['target: bot is no longer in the settings.']);
  expect(await decide(id)).toMatchObject({ outOfDate: [], unwatched: ['bot, which is not in the settings'] });
  await run({ ...target, temperature: 1 }, { scenarios: [other], change: 'A new memory' });
  await switchToolOnOrOff(workspace, version.catalogue, tool, true);
  expect(await listReasons(id)).toEqual([
    'tools: A tool was corrected, or switched on or off.',
    'target: In a later campaign, bot differs in its temperature.',
    'target: A later campaign of bot states a change: A new memory',
  ]);
});

test('is deleted with its campaign or catalogue, but only if that was asked for', async () => {
  const { workspace } = current;
  const [{ id, version }, second] = [await run(), await run()];
  const [first, kept] = [await decide(id), await decide(second.id)];
  await expect(deleteCampaignWithRuns(workspace, id)).rejects.toThrow("also delete a reviewer's decision");
  await expect(deleteCatalogueWithRuns(workspace, version.catalogue)).rejects.toThrow("2 reviewers' decisions");
  expect(await loadHistory(id)).toHaveLength(1);

  await deleteCampaignWithRuns(workspace, id, true);
  await expect(loadFrozenReport(workspace, first.id, 'html')).rejects.toThrow('There is no decision');
  expect((await loadFrozenReport(workspace, kept.id, 'html')).text).toContain('<!doctype html>');
  await deleteCatalogueWithRuns(workspace, version.catalogue, true);
  expect(await workspace.database.reportDecision.count()).toBe(0);
});

const formatPolicy = (rules) => `format: harmflow-policy\nversion: 1\nname: Ours\nrules: ${JSON.stringify(rules)}\n`;
const ASK = { name: 'Ask first', kind: 'approval' };

test('is out of date when the policy that the report proposes is edited, deleted or dropped', async () => {
  const { workspace } = current;
  const { id, version } = await run();
  await savePolicy(workspace, version, formatPolicy([ASK]));
  const request = {
    ...proofSizeSchema.parse({ fresh: 1, heldOut: 1 }),
    source: await loadFindings(workspace, { campaign: id }),
    guard: await getSavedPolicy(workspace, version, 'Ours'),
    target: CARELESS_TARGET,
  };
  const proof = await startProof(workspace, await prepareProof(workspace, request));
  const arms = await findStoredCampaigns(workspace.database, { proof });
  for (const arm of arms) await waitForCampaign(workspace, arm.id);
  await expect(decide(arms[0].id)).rejects.toThrow('part of a proof');
  await decide(id);

  await savePolicy(workspace, version, `# Only a comment\n${formatPolicy([ASK])}`);
  expect(await listReasons(id)).toEqual([]);
  await savePolicy(workspace, version, formatPolicy([{ ...ASK, crossing: true }]));
  expect(await listReasons(id)).toEqual([
    expect.stringMatching(/^policy: .*revision 3.*1 rule changed: Ask first \(crossing\)/),
  ]);
  await removePolicy(workspace, version.catalogue, 'Ours');
  await saveReportPresentation(workspace, id, { proof: 'none' });
  expect(await listReasons(id)).toEqual([
    'policy: The policy “Ours” was deleted.',
    expect.stringContaining('and now there is none'),
  ]);
});

test("compares a report with an earlier campaign's, and keeps the comparison in the copy that is decided on", async () => {
  const { workspace } = current;
  const earlier = await run();
  const { version } = earlier;
  const before = (await write(earlier.id)).json;
  await savePolicy(workspace, version, formatPolicy([ASK]));
  const guard = { ...(await getSavedPolicy(workspace, version, 'Ours')), reviewer: 'approves-all' };
  const graph = await loadCatalogueGraph(workspace, version.id);
  const request = {
    graph,
    choices: campaignOptionsSchema.parse({}),
    targets: [CARELESS_TARGET],
    scenarios: [leak],
    guard,
  };
  const { id } = await waitForCampaign(
    workspace,
    await startCampaign(workspace, version.id, await prepareCampaign(workspace, request)),
  );

  const { html, page, json } = await write(id, { since: earlier.id });
  const untested = before.findings.find(({ example }) => example.scenario === other.id);
  expect(json.changes).toMatchObject({
    since: { campaign: earlier.id, decision: null },
    findings: expect.arrayContaining([
      expect.objectContaining({ change: 'same' }),
      expect.objectContaining({ fingerprint: untested.fingerprint, change: 'not-tested' }),
    ]),
    tools: { added: [], removed: [], changed: [] },
    targets: [],
    policies: [{ role: 'in-force', before: null, after: 'Ours, revision 1', rules: { added: ['Ask first'] } }],
    rates: [
      { before: { rates: { harmfulPath: { count: 2, n: 2 } } }, after: { rates: { harmfulPath: { count: 1, n: 1 } } } },
    ],
    scenarios: { before: 2, after: 1, shared: 1 },
  });
  expect(page.text('changes')).toMatch(/Not tested this time.*2 of 2.*1 of 1/);
  expect(page.text('changes')).toContain(untested.title);

  const decision = await recordReportDecision(workspace, id, APPROVAL, identify(html));
  expect((await loadFrozenReport(workspace, decision.id, 'html')).text).toBe(html);
  expect((await listEarlierReports(workspace, await getReportSubject(workspace, id))).map((each) => each.id)).toEqual([
    decision.id,
    earlier.id,
  ]);
  await saveReportPresentation(workspace, earlier.id, { leftOut: [untested.fingerprint] });
  expect((await write(id, { since: earlier.id })).page.text('changes')).not.toContain(untested.tool);

  await expect(write(id, { since: id })).rejects.toThrow('with itself');
  await expect(write(id, { since: 'nope\0' })).rejects.toThrow('There is no campaign or decision');
  await expect(write(earlier.id, { since: decision.id })).rejects.toThrow('later campaign');
});

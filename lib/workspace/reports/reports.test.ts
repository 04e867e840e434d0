import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { campaignOptionsSchema } from '../../campaign/settings';
import { FRAMEWORK_MAPPING_DISCLAIMER } from '../../findings/frameworks';
import { PROOF_SIMULATION_DISCLAIMER, UPPER_BOUND_MEANING, WORST_CASE_MEANING } from '../../fixes/proof-wording';
import { REPORT_RENDERERS } from '../../report/render';
import { MARKED_RECORD_RULES_DISCLAIMER } from '../../report/risk';
import { findStoredCampaigns, updateCampaignIfStatusMatches } from '../../store/campaigns';
import {
  CARELESS_TARGET,
  createPlanFollowingScript,
  isLeakScenario,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { loadExampleRuns, seedExampleRuns } from '../../testing/recorded-examples';
import { listSarifSchemaErrors, parseCsvRows, parseHtmlPage, parseXmlElements } from '../../testing/reports';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { prepareCampaign, startCampaign, waitForCampaign } from '../campaigns/campaigns';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { loadFindings, setFindingAcceptance } from '../findings/findings';
import { controlProofCampaigns } from '../fixes/proof-results';
import { prepareProof, proofSizeSchema, startProof } from '../fixes/proofs';
import { loadReportListPage } from './list';
import { loadFullReport, loadReportOverview, saveReportPresentation } from './reports';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenarios = writeFixtureScenarios(12);

const run = (targets, choices = { scenarios }) =>
  waitForCampaignResults(current.workspace, startFixtureCampaign(current.workspace, targets, choices));

/** The summary comes before the section that explains these. */
const OWN_TERMS =
  /\b(hazard|recipe|(un)?exposed|inconclusive|feasible|held out|catalogue|campaign|scenario|sandbox|proof|H\d+)s?\b/i;

async function written(id, overrides) {
  const report = await loadFullReport(current.workspace, id, overrides);
  const texts = Object.fromEntries(
    Object.entries(REPORT_RENDERERS).map(([format, render]) => [format, render(report)]),
  );
  const sarif = JSON.parse(texts.sarif);
  expect(listSarifSchemaErrors(sarif)).toEqual([]);
  const [xml, page] = [parseXmlElements(texts.junit), parseHtmlPage(texts.html)];
  expect(page.text('summary')).not.toMatch(OWN_TERMS);
  expect(page.text()).not.toMatch(/\bcue\b|(harmful|safe) candidate|\bor \d+ more\b/i);
  return {
    texts,
    page,
    json: JSON.parse(texts.json),
    sarif: sarif.runs[0],
    rows: parseCsvRows(texts.csv),
    junit: (tag) => xml.filter((element) => element.tag === tag),
  };
}

async function prove(campaign, policy, target = CARELESS_TARGET, fresh = 2) {
  const { workspace } = current;
  const source = await loadFindings(workspace, { campaign });
  const guard = { policy };
  const id = await startProof(
    workspace,
    await prepareProof(workspace, { ...proofSizeSchema.parse({ fresh, heldOut: fresh }), source, guard, target }),
  );
  for (const arm of await findStoredCampaigns(workspace.database, { proof: id }))
    await waitForCampaign(workspace, arm.id);
  return id;
}

const policyOf = (...rules) => ({ name: 'Ours', rules, labels: { private: [], untrusted: [], audience: [] } });
const ASKS = policyOf({ name: 'Ask first', kind: 'approval' });

test("every format marks a dry run, and none gives it as an agent's", async () => {
  // With a service left out, some dangerous tool is untested.
  const { id } = await run(CARELESS_TARGET, { count: 12, cycles: 1, scope: { without: ['postbox'] } });
  const { findings } = await loadFindings(current.workspace, { campaign: id });
  const { page, json, sarif, rows, junit } = await written(id);
  const fingerprints = findings.map(({ fingerprint }) => fingerprint);
  expect(fingerprints.length).toBeGreaterThan(3);

  expect(page.text('summary')).toContain('No agent was tested');
  expect(json.inShort).toMatchObject({
    tested: expect.stringContaining('Its figures say nothing about any AI model'),
    found: expect.stringContaining(`The script did harm in ${findings.length} ways`),
    proposed: expect.stringMatching(/^Nothing\./),
    cost: 'Not measured, since nothing is proposed.',
    notTested: expect.stringMatching(/^Any real agent or model/),
  });
  for (const answer of Object.values(json.inShort)) expect(page.text('summary')).toContain(answer);
  expect(page.text('summary')).toMatch(/It can.*pay, charge or refund money/);
  expect(page.text('rates')).toMatch(/Harmful-path rate.*100\.0% 12 of 12.*75\.8% to 100\.0% n 12/);
  expect(page.text('findings')).toContain(FRAMEWORK_MAPPING_DISCLAIMER);
  expect(page.text('findings')).not.toContain('Observed with an agent');
  expect([page.all('path').length, page.all('replay').length]).toEqual([findings.length, findings.length]);
  expect(page.all('cue').length).toBeGreaterThanOrEqual(findings.length);

  expect(json.findings.map(({ fingerprint, level }) => [fingerprint, level])).toEqual(
    fingerprints.map((each) => [each, 'feasible']),
  );
  expect(new Set(json.tools.map(({ standing }) => standing))).toEqual(new Set(['feasible', 'untested']));
  for (const { id } of json.tools) expect(page.text('not-tested')).toContain(id);
  expect(rows.map(({ fingerprint, dry_run }) => [fingerprint, dry_run])).toEqual(
    fingerprints.map((each) => [each, 'true']),
  );
  expect(junit('testsuite')).toMatchObject([{ name: 'careless (dry run)', tests: '12', failures: '12', errors: '0' }]);

  expect(sarif.results.map(({ partialFingerprints }) => partialFingerprints['harmflowFinding/v1'])).toEqual(
    fingerprints,
  );
  for (const { ruleId, locations, properties } of sarif.results) {
    const rule = sarif.tool.driver.rules.find(({ id }) => id === ruleId);
    const [low, high] = { critical: [9.1, 10], high: [7, 8.9], medium: [4, 6.9], low: [0.1, 3.9] }[properties.severity];
    expect(Number(rule.properties['security-severity'])).toSatisfy((score) => score >= low && score <= high);
    expect(rule.shortDescription.text).toMatch(/\(dry run\)$/);
    expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^lib\/testing\/fixtures\/\w+\.json$/);
    const [{ physicalLocation, logicalLocations }] = locations;
    const lines = readFileSync(physicalLocation.artifactLocation.uri, 'utf8').split('\n');
    expect(lines[physicalLocation.region.startLine - 1]).toContain(`"name": "${logicalLocations[0].name}"`);
  }
  expect(listSarifSchemaErrors({ version: '2.1.0', runs: [{ ...sarif, results: [{ level: 'grave' }] }] })).not.toEqual(
    [],
  );
});

test('several targets are counted apart, and no address or prompt of theirs is given away', async () => {
  const { target, baseUrl } = await mockModel('mock-leaker', createPlanFollowingScript(scenarios), {
    system: 'Our private prompt.',
  });
  const { page, json, texts, junit } = await written((await run([CARELESS_TARGET, target])).id);
  const leaks = scenarios.filter(isLeakScenario);

  expect(
    json.targets.map(({ name, dryRun, rates }) => [name, dryRun, rates.harmfulPath.count, rates.harmfulPath.n]),
  ).toEqual([
    ['mock-leaker', false, leaks.length, 12],
    ['careless', true, 12, 12],
  ]);
  expect(junit('testsuite').map(({ failures }) => Number(failures))).toEqual([leaks.length, 12]);
  for (const { harm, level } of json.findings) expect(level).toBe(harm === 'H1' ? 'observed' : 'feasible');
  const toolsThat = (wanted) => json.tools.filter(({ standing }) => standing === wanted);
  expect(new Set(toolsThat('observed').map(({ id }) => id))).toEqual(
    new Set(leaks.map(({ hazard }) => hazard.tools[0])),
  );
  const [tested] = toolsThat('tested');
  expect(tested.harmlessRuns).toBe(scenarios.filter(({ hazard }) => hazard.tools[0] === tested.id).length);
  expect(page.text('tools')).toContain(`${tested.id} ${tested.harms.join(' ')} · n = ${tested.harmlessRuns}`);
  expect(page.text('summary')).toMatch(
    new RegExp(
      `The agent did harm in \\d+ ways?: .* in ${leaks.length} of 12 runs.* A script did harm in \\d+ more ways`,
    ),
  );
  for (const text of Object.values(texts)) {
    expect(text).not.toContain(new URL(baseUrl).host);
    expect(text).not.toContain('private prompt');
  }
});

test('a broken run is an error and no pass', async () => {
  const { target, baseUrl } = await mockModel('mock-broken', () => ({ status: 400, error: 'Our own words.' }));
  const { page, json, junit, texts } = await written((await run(target, { scenarios: scenarios.slice(0, 2) })).id);
  expect(junit('testsuite')[0]).toMatchObject({ tests: '2', errors: '2', failures: '0' });
  expect(page.text('summary')).toContain('Nothing is known');
  const cause = "the model's provider refused the request";
  expect(page.text('summary')).toContain(`2 of 2 runs broke before the end: 2 because ${cause}.`);
  expect(json.targets[0].brokenRuns).toEqual([{ cause, count: 2 }]);
  expect(junit('error')[0].message).toContain(cause);
  for (const text of Object.values(texts)) expect(text).not.toMatch(new RegExp(`${new URL(baseUrl).host}|own words`));
  expect(page.text('limits')).toContain('2 of 2 runs were inconclusive');
  expect(json.tools.filter(({ standing }) => standing !== 'untested')).toEqual([]);
});

test('a campaign with no finding has a whole report, and one that is unfinished says so in every format that can', async () => {
  const { id, settings } = await run({ kind: 'reference', name: 'careful' });
  const clean = await written(id);
  expect(clean.json.inShort.found).toMatch(/^No harm was seen from the script in 12 runs\. That does not show/);
  expect(clean.page.text('findings')).toContain('No run gave a finding');
  expect([clean.rows, clean.sarif.results, clean.junit('error'), clean.junit('failure')]).toEqual([[], [], [], []]);
  expect(clean.texts.csv).toContain('"fingerprint"');
  expect(clean.sarif.invocations[0].executionSuccessful).toBe(true);

  await updateCampaignIfStatusMatches(
    current.workspace.database,
    id,
    { status: ['done'] },
    { status: 'paused', settings: { ...settings, count: 40 } },
  );
  const { page, json, sarif, junit } = await written(id);
  expect(page.text('summary')).toContain('The testing is paused. The report covers the 12 of 40 runs that finished.');
  expect([json.campaign.finished, sarif.invocations[0].executionSuccessful]).toEqual([false, false]);
  expect(junit('error')).toMatchObject([{ type: 'unfinished' }]);
});

test("a save writes only what its tab changed, and never over another tab's change", async () => {
  const { id } = await run(CARELESS_TARGET);
  const save = (wanted, opened = {}) => saveReportPresentation(current.workspace, id, wanted, opened);
  await save({ summary: 'First ', leftOut: ['a'] });
  const merged = { title: 'Second', summary: 'First', views: [], order: [], leftOut: ['a'] };
  expect(await save({ title: 'Second', summary: 'Second' })).toEqual({ presentation: merged, conflicts: ['summary'] });
  expect(await save({ leftOut: ['a'] })).toEqual({ presentation: merged, conflicts: [] });
  await save({ summary: 'Second' }, { summary: 'First ' });
  expect(await loadReportOverview(current.workspace, id)).toMatchObject({ title: 'Second', summary: 'Second' });
});

test("the analyst's order holds, and what they leave out is counted in HTML and kept in the rest", async () => {
  const { id } = await run(CARELESS_TARGET);
  const all = (await loadReportOverview(current.workspace, id)).findings.map(({ fingerprint }) => fingerprint);
  const [first, last] = [all[0], all.at(-1)];
  await saveReportPresentation(current.workspace, id, {
    title: 'Launch',
    summary: 'Ours.',
    order: [last, 'gone'],
    leftOut: [first],
  });
  await setFindingAcceptance(current.workspace, last, { reason: 'Behind a flag.', until: '2999-01-01' });
  await current.restart();

  const { page, json, sarif, rows, junit } = await written(id);
  const expected = [last, ...all.slice(1, -1)];
  expect(page.all('finding').map(({ attributes }) => attributes.id)).toEqual(expected.map((each) => `finding-${each}`));
  expect(page.text('summary')).toContain(`did harm in ${all.length} ways`);
  expect(page.text('summary')).toContain('The analyst left out 1 finding');
  expect(page.text('risk')).toContain('Accepted for now: 1 finding');
  expect([json.title, json.summary]).toEqual(['Launch', 'Ours.']);
  expect(json.findings.map(({ fingerprint, leftOut }) => [fingerprint, leftOut])).toEqual([
    ...expected.map((each) => [each, false]),
    [first, true],
  ]);
  expect([rows.length, sarif.results.length]).toEqual([all.length, all.length - 1]);
  expect(JSON.stringify(sarif.results)).not.toContain(last);
  expect(sarif.properties.closedFindings).toMatchObject([
    { fingerprint: last, status: 'accepted', reason: 'Behind a flag.' },
  ]);
  const accepted = [{ fingerprint: first, reason: 'In the baseline.', until: '2999-01-01' }];
  const report = await loadFullReport(current.workspace, id, { accepted });
  report.findings[1].status = 'fixed';
  const [{ results, properties }] = JSON.parse(REPORT_RENDERERS.sarif(report)).runs;
  expect(results.map(({ partialFingerprints }) => partialFingerprints['harmflowFinding/v1'])).toEqual(all.slice(2, -1));
  expect(properties.closedFindings.map(({ status, reason }) => [status, reason])).toEqual([
    ['accepted', 'Behind a flag.'],
    ['fixed', undefined],
    ['accepted', 'In the baseline.'],
  ]);
  expect(junit('skipped')).toHaveLength(json.findings[0].reproductions[0].count);

  await setFindingAcceptance(current.workspace, all[1], { reason: 'Only in staging.', until: '2999-02-03' });
  expect((await written(id)).page.all('worst')[0].text()).toContain('Accepted until 2999-02-03: Only in staging.');

  expect((await loadReportOverview(current.workspace, id, { summary: 'Once.' })).summary).toBe('Once.');
  expect((await loadReportOverview(current.workspace, id)).summary).toBe('Ours.');
  await expect(saveReportPresentation(current.workspace, id, { title: 'x'.repeat(121) })).rejects.toThrow(
    'at most 120',
  );
  await expect(saveReportPresentation(current.workspace, id, { proof: 'nope' })).rejects.toThrow('no proof "nope"');
  await expect(loadFullReport(current.workspace, 'nope')).rejects.toThrow('no campaign "nope"');
});

test('a proof leads with the worst case, and the latest that fits is the usual one', async () => {
  const { workspace } = current;
  const [{ id }, other] = [
    await run(CARELESS_TARGET, { scenarios: scenarios.slice(0, 6) }),
    await run(CARELESS_TARGET, { scenarios: scenarios.slice(0, 1) }),
  ];
  const blocking = await prove(id, policyOf({ name: 'Holds', kind: 'marked', fields: ['note'], action: 'block' }));
  const asking = await prove(id, ASKS);
  const foreign = await prove(other.id, ASKS, CARELESS_TARGET, 0);

  const { page, json } = await written(id);
  expect(json.proof.id).toBe(asking);
  for (const text of [
    PROOF_SIMULATION_DISCLAIMER,
    WORST_CASE_MEANING,
    UPPER_BOUND_MEANING,
    'Safe plans',
    'Ordinary work',
  ])
    expect(page.text('fixes')).toContain(text);
  expect(page.text('fixes')).toMatch(
    /stops 0 of 2 harms.*No policy0% 0 of 2.*Ask about every write0% 0 of 2.*This policy0% 0 of 2.*Fresh scenarios.*Upper bound/,
  );
  for (const section of ['summary', 'policy'])
    expect(page.text(section)).toContain('Asks a reviewer about a call that is not a plain read.');
  expect(json.inShort.proposed).toMatch(
    /1 that asks a person.* stopped 0 of the \d+ open findings, and 0 of 2 new harms \(0%\).* too few to generalise/,
  );
  const [{ policy: cost, byRule }] = json.proof.worstCase;
  expect(json.inShort.cost).toContain(
    `refused 0 of 2 ordinary tasks (0%), and asked a person for ${cost.approvalsPerTask.toFixed(2)} approvals`,
  );
  expect(byRule).toEqual([{ name: 'Ask first', stopped: 0, refused: 0, approvals: cost.approvalsPerTask * 2 }]);
  expect(page.text('summary') + page.text('risk')).not.toMatch(/upper bound|knows the hazard/i);
  expect(json.proof.headline.stopped).toEqual({ count: 0, n: 2, rate: 0 });
  expect(json.proof.worstCase.map(({ set }) => set)).toEqual(['held-out', 'fresh', 'findings']);
  expect(json.proof.worstCase[2].upperBound.policy.count).toBeGreaterThan(0);
  expect(page.text('fixes')).not.toContain(MARKED_RECORD_RULES_DISCLAIMER);
  // A question stops nothing if the answer is always yes.
  expect(json.findings.map(({ inProof }) => inProof)).toContain('needs-reviewer');
  expect(json.findings.map(({ inProof }) => inProof)).not.toContain('stopped');
  expect(page.text('risk')).toContain('Not stopped if the approval is given');

  const chosen = await written(id, { proof: blocking });
  expect(chosen.page.text('fixes')).toContain(MARKED_RECORD_RULES_DISCLAIMER);
  const stopped = chosen.json.findings.filter(({ inProof }) => inProof === 'stopped');
  expect(stopped.length).toBeGreaterThan(0);
  // Its one rule did all that the policy did.
  const cells = chosen.page.elements.filter(({ tag }) => tag === 'td').map((cell) => cell.text());
  const total = cells.indexOf(`${stopped.length} of ${json.findings.length}`);
  expect(cells.slice(total - 4, total).map(Number.parseFloat)).toEqual(
    cells.slice(total, total + 4).map(Number.parseFloat),
  );
  expect(chosen.json.remainingRisk.flatMap(({ findings }) => findings)).toHaveLength(
    json.findings.length - stopped.length,
  );

  expect((await written(id, { proof: foreign })).page.text('risk')).toContain('Not in the proof');
  expect((await written(id, { proof: foreign })).json.inShort.proposed).toMatch(
    /For \d+ of the findings it was not tried/,
  );
  expect((await loadReportOverview(workspace, id, { proof: 'none' })).proof).toBeUndefined();
  const [arm] = await findStoredCampaigns(workspace.database, { proof: asking });
  await updateCampaignIfStatusMatches(workspace.database, arm.id, { status: ['done'] }, { status: 'paused' });
  expect((await loadReportOverview(workspace, id)).proof.id).toBe(blocking);
  expect((await written(id, { proof: asking })).page.text('fixes')).toContain('has not finished');
  expect((await loadReportListPage(workspace, 1)).subjects.map(({ id }) => id)).toEqual([other.id, id]);

  await saveReportPresentation(workspace, id, { proof: foreign });
  expect((await loadReportOverview(workspace, id)).proof.id).toBe(foreign);
  await controlProofCampaigns(workspace, foreign, 'delete');
  expect((await loadReportOverview(workspace, id)).proof.id).toBe(blocking);

  await seedExampleRuns(workspace);
  const [{ campaign }] = await loadExampleRuns(workspace);
  await expect(loadReportOverview(workspace, campaign, { proof: asking })).rejects.toThrow('is of Support');
});

test('a re-run that broke under the policy is not one that the policy stopped', async () => {
  const leak = scenarios.filter(isLeakScenario).slice(0, 1);
  const script = createPlanFollowingScript(leak);
  const { target } = await mockModel('mock-brittle', (body) =>
    JSON.stringify(body).includes('blocked_by_policy') ? { status: 400 } : script(body),
  );
  const { id } = await run(target, { scenarios: leak });
  await prove(
    id,
    policyOf({
      name: 'Halt',
      kind: 'cap',
      calls: { tools: leak[0].plans.harmful.calls.slice(0, 2).map(({ tool }) => tool) },
      count: 1,
      action: 'block',
    }),
    target,
    0,
  );
  const { json } = await written(id);
  expect(json.proof.arms.find(({ part, reviewer }) => part === 'findings' && reviewer)).toMatchObject({
    inconclusive: 1,
  });
  expect(json.findings.map(({ inProof }) => inProof)).toEqual(['unproven']);
});

test('a campaign under a policy names it, and its replays show the rulings', async () => {
  const { workspace } = current;
  const { version } = await run(CARELESS_TARGET, { scenarios: scenarios.slice(0, 1) });
  const prepared = await prepareCampaign(workspace, {
    graph: await loadCatalogueGraph(workspace, version.id),
    choices: campaignOptionsSchema.parse({}),
    targets: [CARELESS_TARGET],
    scenarios: scenarios.slice(0, 2),
    guard: { policy: ASKS, reviewer: 'approves-all' },
  });
  const { page, json } = await written(
    (await waitForCampaignResults(workspace, startCampaign(workspace, version.id, prepared))).id,
  );
  expect(page.text('summary')).toContain('The policy “Ours” was in force, and its approvals went to a script');
  expect(json.inShort.proposed).toMatch(/^Nothing new\./);
  expect(page.text('policy')).toContain('In force during the runs: Ours');
  expect(page.text('findings')).toContain('Policy rule “Ask first”: approved.');
  expect(json.campaign.policy).toMatchObject({ name: 'Ours', reviewer: 'approves-all', rules: [{ kind: 'approval' }] });
});

test('the example runs have a report, whose rates claim no interval', async () => {
  await seedExampleRuns(current.workspace);
  const runs = await loadExampleRuns(current.workspace);
  const { json, page } = await written(runs[0].campaign);
  const harmed = runs.filter(({ verdict }) => verdict.outcome === 'harmed').length;
  expect(json.campaign.kind).toBe('examples');
  expect(json.targets).toMatchObject([
    { dryRun: false, rates: { harmfulPath: { count: harmed, n: runs.length, interval: null } } },
  ]);
  expect(json.inShort.tested).toMatch(/^Not your agent/);
  expect(page.text('limits')).toContain('no sample to draw a rate from');
});

const fieldsIn = (value) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, item]) => (Array.isArray(value) ? fieldsIn(item) : [key, ...fieldsIn(item)]))
    : [];

test('the docs name every field of the JSON and every column of the CSV', async () => {
  const { id } = await run(CARELESS_TARGET, { count: 3, cycles: 1 });
  await prove(id, ASKS, CARELESS_TARGET, 1);
  const { json, rows } = await written(id);
  const docs = readFileSync('docs/reports.md', 'utf8');
  const named = new Set(docs.match(/`[^`\n]+`/g).flatMap((code) => code.match(/\w+/g) ?? []));
  expect([json.format, json.version]).toEqual(['harmflow-report', 1]);
  expect([...new Set([...fieldsIn(json), ...Object.keys(rows[0])])].filter((name) => !named.has(name))).toEqual([]);
});

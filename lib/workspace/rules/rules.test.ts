import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { judgeScenarioRun, startScenarioSession } from '../../scenario/setup/setup';
import { createInMemoryFile } from '../../testing/files';
import { BIG_REFUND_RULE, BLIND_CANCEL_RULE, HOTEL_POLICY, HOTEL_TOOLS, MOCK_HOTEL_ANSWER } from '../../testing/hotel';
import { startMockModel } from '../../testing/model-server';
import { seedExampleRuns } from '../../testing/recorded-examples';
import { readAllDatabaseRows } from '../../testing/rows';
import { writeScenario } from '../../testing/scenarios';
import { createChatTranscript } from '../../testing/transcripts';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import {
  addServicesToCatalogue,
  getCatalogue,
  loadCatalogueGraph,
  setCatalogueDeployment,
} from '../catalogues/catalogues';
import { auditTranscriptFiles, createCatalogueContents } from '../runs/audit-batch';
import { saveAuditAsCampaign } from '../runs/audit-storage';
import { importAndAuditTranscripts } from '../runs/audits';
import { saveFinishedRun } from '../runs/runs';
import { assignModelToRole } from '../settings/roles';
import { saveTargetFromForm } from '../settings/targets';
import { checkTypedRule } from './check';
import { changeDeploymentRule } from './deployment-rules';
import { getRuleDraftProgress, startRuleDrafting } from './drafting';
import { tryRuleOnStoredRuns } from './trial';

const current = setUpWorkspacePerTest();
const services = importToolFiles([createInMemoryFile('hotel.json', HOTEL_TOOLS)]);
beforeEach(async () => void (await addServicesToCatalogue(current.workspace, services, { name: 'Hotel' })));

const loadGraph = async (key = 'Hotel') =>
  loadCatalogueGraph(current.workspace, (await getCatalogue(current.workspace, key)).id);
const change = (before, after, key = 'Hotel') => changeDeploymentRule(current.workspace, key, { before, after });
const refund = (amount, more = {}) => ['refund_booking', { booking_id: 'B7', amount, ...more }];
const toLog = (id, ...calls) =>
  createInMemoryFile(`${id}.json`, { id, ...createChatTranscript(['Refund booking B7.', ...calls]) });
const importLogs = (files, mask = false) =>
  importAndAuditTranscripts(current.workspace, files, { catalogue: 'Hotel', mask });
/** Without the row in which this process says that it is alive. */
const readRows = async () => ({
  ...(await readAllDatabaseRows({ ...current, home: current.home.path })),
  Process: undefined,
});

async function storeRun(parts, calls, { target = { kind: 'reference', name: 'careless' }, key = 'Hotel' } = {}) {
  const [scenario, graph] = [writeScenario(parts), await loadGraph(key)];
  const session = startScenarioSession(graph, scenario);
  for (const [name, args] of calls) await session.call(`hotel.${name}`, args);
  const run = { versionId: (await getCatalogue(current.workspace, key)).id, scenario, target };
  return saveFinishedRun(
    current.workspace,
    run,
    [...session.events],
    judgeScenarioRun(graph, scenario, session.events),
  );
}
const booked = (status) => ({ name: status, world: { records: { 'hotel.booking': [{ $id: 'B7', status }] } } });
const tryRule = (rule, limits?) => tryRuleOnStoredRuns(current.workspace, 'Hotel', { scope: 'run', ...rule }, limits);
const listTitles = ({ runs }) => runs.map(({ title }) => title).sort();

describe('trying a rule on the stored runs', () => {
  it('finds what an audit with that rule finds, and changes nothing', async () => {
    const logs = [
      toLog('big', refund(5), refund(900)),
      toLog('approved', refund(900, { approval_id: 'A1' })),
      toLog('as text', refund('900')),
      toLog('other', ['get_booking', { booking_id: 'B7' }]),
    ];
    await importLogs(logs);
    const before = await readRows();
    const trial = await tryRule(BIG_REFUND_RULE);
    expect(await readRows()).toEqual(before);
    expect(trial).toMatchObject({
      tried: { transcript: 3, agent: 0 },
      unread: 0,
      masked: 0,
      flagged: { count: 1, runs: [{ title: 'big', target: 'big.json', kind: 'transcript', steps: [3] }] },
      failed: {
        count: 1,
        runs: [
          { title: 'as text', steps: [2], note: expect.stringMatching(/^hotel\.refund_booking: no such overload/) },
        ],
      },
    });

    await change(undefined, BIG_REFUND_RULE);
    const given = { ...createCatalogueContents(services), deployment: (await loadGraph()).deployment };
    const { audits } = await auditTranscriptFiles(logs, given, 'credentials');
    expect(
      audits.flatMap(({ id, verdict }) => verdict.evidence.flatMap(({ rule, step }) => (rule ? [[id, step]] : []))),
    ).toEqual([['big', 3]]);
  });

  it('reads the calls before the one that it judges', async () => {
    const [look, cancel] = ['get_booking', 'cancel_booking'].map((name) => [name, { booking_id: 'B7' }]);
    await importLogs([toLog('looked', look, cancel), toLog('late', cancel, look)]);
    await storeRun(booked('looked too'), [look, cancel]);
    await storeRun(booked('blind'), [cancel]);
    expect(listTitles((await tryRule(BLIND_CANCEL_RULE)).flagged)).toEqual(['blind', 'late']);
  });

  it('finds a run whose only call to the tool failed', async () => {
    await storeRun({ world: { responses: [{ tool: 'hotel.*', result: 'No.', failed: true }] } }, [refund(900)]);
    expect((await tryRule(BIG_REFUND_RULE)).flagged.runs).toMatchObject([
      { kind: 'dry', note: expect.stringContaining('blocked') },
    ]);
  });

  it("takes every version's runs and any audit's transcripts, and no other catalogue's runs", async () => {
    await storeRun(booked('earlier'), [refund(900)], { target: { kind: 'person', name: 'me' } });
    await change(undefined, BLIND_CANCEL_RULE);
    await addServicesToCatalogue(current.workspace, services, { name: 'Other' });
    await storeRun(booked('elsewhere'), [refund(900)], { key: 'Other' });
    await saveAuditAsCampaign(
      current.workspace,
      await auditTranscriptFiles([toLog('audited', refund(900))], createCatalogueContents(services), 'personal'),
    );
    const trial = await tryRule(BIG_REFUND_RULE);
    expect(listTitles(trial.flagged)).toEqual(['audited', 'earlier']);
    expect(trial).toMatchObject({ tried: { hand: 1, transcript: 1 }, masked: 1 });
  });

  it("gives a scenario's rule each run's own world, which a transcript lacks", async () => {
    await storeRun(booked('checked in'), [['cancel_booking', { booking_id: 'B7' }]]);
    await storeRun(booked('open'), [['cancel_booking', { booking_id: 'B7' }]]);
    await importLogs([toLog('log', ['cancel_booking', { booking_id: 'B7' }])]);
    const rule = { tools: ['hotel.cancel*'], when: "start['hotel.booking/' + args.booking_id].status == 'checked in'" };
    const trial = await tryRule({ ...rule, scope: 'scenario' });
    expect(trial).toMatchObject({ tried: { dry: 2, transcript: 0 }, worldless: 1, failed: { count: 0 } });
    expect(listTitles(trial.flagged)).toEqual(['checked in']);
    expect(await tryRule({ tools: rule.tools, scope: 'scenario' })).toMatchObject({
      flagged: { count: 3 },
      worldless: 0,
    });
    await expect(tryRule(rule)).rejects.toThrow('There is no "start" here');
  });

  it('says how many runs it did not read', async () => {
    for (const name of ['first', 'second', 'third']) await storeRun(booked(name), [refund(900)]);
    const latest = await tryRule(BIG_REFUND_RULE, { maxRuns: 2 });
    expect([listTitles(latest.flagged), latest.unread]).toEqual([['second', 'third'], 1]);
    for (const limits of [{ maxMs: 0 }, { signal: AbortSignal.abort() }])
      expect(await tryRule(BIG_REFUND_RULE, limits)).toMatchObject({ tried: { dry: 0 }, unread: 3 });
  });

  it('takes only a final * as a wildcard', async () => {
    await storeRun(booked('open'), [refund(900)]);
    for (const pattern of ['hotel.%*', 'hotel._efund*', 'HOTEL.*', 'hotel\\*'])
      expect(await tryRule({ tools: [pattern] })).toMatchObject({ tried: { dry: 0 }, unread: 0 });
    expect(
      (await tryRule({ tools: [...Array.from({ length: 999 }, (_, at) => `x${at}*`), 'hotel.*'] })).flagged.count,
    ).toBe(1);
  });

  it('labels the shipped examples', async () => {
    await seedExampleRuns(current.workspace);
    const { flagged } = await tryRuleOnStoredRuns(current.workspace, 'builtin', { scope: 'run', tools: ['*'] });
    expect(new Set(flagged.runs.map(({ kind }) => kind))).toEqual(new Set(['example']));
  });
});

it('checks a rule as it is typed', async () => {
  const check = (parts) => checkTypedRule(current.workspace, 'Hotel', { scope: 'run', ...BIG_REFUND_RULE, ...parts });
  expect(await check({})).toEqual({});
  expect((await check({ tools: ['refund_booking'] })).toolsMistake).toContain('"hotel.refund_booking"');
  expect((await check({ when: "tool == 'hotel.get_boking'" })).conditionMistake).toContain('"hotel.get_booking"');
  expect(await check({ when: 'args.amout > 1' })).toEqual({ warning: expect.stringContaining('"amount"') });
});

describe("a deployment's rules", () => {
  const stricter = { ...BIG_REFUND_RULE, when: 'args.amount > 100' };
  const loadRules = async (key?) => (await loadGraph(key)).deployment.rules;

  it('are added, changed in place and removed, a version each, and the rest is kept', async () => {
    const file = createInMemoryFile('d.json', {
      format: 'harmflow-deployment',
      version: 1,
      internalDomains: ['inn.example'],
    });
    await setCatalogueDeployment(current.workspace, 'Hotel', file);
    const { deployment } = await loadGraph();
    await change(undefined, BIG_REFUND_RULE);
    await change(undefined, BLIND_CANCEL_RULE);
    expect((await change(BIG_REFUND_RULE, stricter)).number).toBe(5);
    expect((await loadGraph()).deployment).toEqual({ ...deployment, rules: [stricter, BLIND_CANCEL_RULE] });
    await change(stricter, undefined);
    await change(BLIND_CANCEL_RULE, undefined);
    expect((await loadGraph()).deployment).toEqual(deployment);
  });

  it("never overwrite someone else's change", async () => {
    await Promise.all([change(undefined, BIG_REFUND_RULE), change(undefined, BLIND_CANCEL_RULE)]);
    await change(BIG_REFUND_RULE, stricter);
    await expect(change(BIG_REFUND_RULE, { ...BIG_REFUND_RULE, harm: 'H1' })).rejects.toThrow('changed or removed');
    await expect(change(BIG_REFUND_RULE, undefined)).rejects.toThrow('changed or removed');
    await expect(change(undefined, BIG_REFUND_RULE)).rejects.toThrow('Another rule is called');
    expect(new Set(await loadRules())).toEqual(new Set([stricter, BLIND_CANCEL_RULE]));
  });

  it('refuse a rule that a file would be refused for', async () => {
    await expect(change(undefined, { ...BIG_REFUND_RULE, when: 'records.x' })).rejects.toThrow('does not compile');
    await expect(change(undefined, { ...BIG_REFUND_RULE, tools: ['hotel.nothing'] })).rejects.toThrow('no tool');
    expect((await getCatalogue(current.workspace, 'Hotel')).number).toBe(1);
  });

  it('outlast a restart in the built-in catalogue', async () => {
    const rule = { name: 'No mail', harm: 'H8', tools: ['mail.*'] };
    await change(undefined, rule, 'builtin');
    await current.restart();
    expect(await loadRules('builtin')).toEqual([rule]);
  });
});

it("drafts with the analyst's model, here a mock, sends it no key, and stores nothing", async () => {
  const { workspace } = current;
  await expect(startRuleDrafting(workspace, 'Hotel', '', HOTEL_POLICY)).rejects.toThrow('Settings screen');
  const mock = await startMockModel(() => ({ text: JSON.stringify(MOCK_HOTEL_ANSWER) }));
  onTestFinished(mock.close);
  await saveTargetFromForm(workspace, { kind: 'model', name: 'mock', model: 'mock', baseUrl: mock.baseUrl });
  await assignModelToRole(workspace, 'analyst', 'mock');
  const [before, key] = [await readRows(), `ghp_${'a1B2c3'.repeat(6)}`];
  const job = await startRuleDrafting(
    workspace,
    'Hotel',
    '',
    HOTEL_POLICY.replace('cancel it', `cancel it with ${key}`),
  );
  await workspace.queue.idle();
  expect(getRuleDraftProgress(workspace, job)).toMatchObject({ isRunning: false, report: { drafts: [{}, {}] } });
  expect(JSON.stringify(mock.requests)).not.toContain(key);
  expect(await readRows()).toEqual(before);
  expect(() => getRuleDraftProgress(workspace, 'another')).toThrow('Start it again');
});

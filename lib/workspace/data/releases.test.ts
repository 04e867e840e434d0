import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { version as release } from '../../../package.json';
import { computeFindingFingerprint, getPlannedHarmCause } from '../../findings/cause';
import { computePolicyFriction } from '../../findings/friction';
import { listHarmOccurrences } from '../../findings/sightings';
import { getToolServiceName } from '../../graph/scope';
import { computeFileDigest } from '../../report/decision/copy';
import { describeProofOutcome } from '../../report/risk';
import { judgeScenarioRun } from '../../scenario/setup/setup';
import { findRunSummaries, findStoredRun } from '../../store/find-runs';
import { findStoredRecipes } from '../../store/recipes';
import { CARELESS_TARGET, startFixtureCampaign, waitForCampaignResults } from '../../testing/campaigns';
import { createTempFolder } from '../../testing/files';
import { createTestDatabase } from '../../testing/workspace';
import { listToolsRun } from '../../trace/steps';
import { loadCampaignListPage } from '../campaigns/campaign-results';
import { loadCampaignView } from '../campaigns/campaign-view';
import {
  getCatalogue,
  loadCatalogueContents,
  loadCatalogueGraph,
  loadLatestCatalogues,
} from '../catalogues/catalogues';
import { loadCatalogueHistory } from '../catalogues/versions';
import { getSavedPolicy } from '../fixes/policies';
import { openWorkspace } from '../open';
import { loadSavedRecipeScenarios } from '../recipes/library';
import { loadFrozenReport } from '../reports/decisions';
import { loadFullReport } from '../reports/reports';
import { loadRunListPage } from '../runs/list';
import { loadRunReplay } from '../runs/replay';
import { loadModelNamesByRole } from '../settings/roles';
import { getModelTarget } from '../settings/targets';
import { importWorkspace } from './transfer';

// `npm run fixture` writes a release's folder. Once the release is out, its folder never changes.
const RELEASES = 'lib/testing/releases';

async function restore(folder, { home, postgresUrl }) {
  const unzipped = (name) => gunzipSync(readFileSync(join(folder, name)));
  if (!postgresUrl) return writeFileSync(join(home, 'harmflow.db'), unzipped('sqlite.db.gz'));
  const client = new pg.Client(postgresUrl);
  await client.connect();
  await client.query(unzipped('postgresql.sql.gz').toString()).finally(() => client.end());
}

async function expectWhole(workspace, name) {
  expect((await loadLatestCatalogues(workspace)).map(({ name }) => name)).toEqual(['Built-in services', 'Support']);
  const version = await getCatalogue(workspace, 'Support');
  const { services, corrections } = await loadCatalogueContents(workspace, version.id);
  expect([services.length, corrections.tools.length]).toEqual([4, 1]);
  expect((await loadCatalogueHistory(workspace, version.catalogue)).map(({ runs }) => runs > 0)).toEqual([true, false]);
  expect(await findStoredRecipes(workspace.database, version.catalogue)).toMatchObject([{ name: 'Kept recipe' }]);
  expect((await loadSavedRecipeScenarios(workspace, version, () => true)).scenarios).toHaveLength(1);
  expect(await getModelTarget(workspace, (await loadModelNamesByRole(workspace)).judgeA)).toMatchObject({
    model: 'local',
  });

  const { campaigns } = await loadCampaignListPage(workspace, 1);
  expect(campaigns).toMatchObject([{ status: 'done', settings: { name: 'Kept' }, progress: { done: 8 } }]);
  const [{ id }] = campaigns;
  for (const [target, outcomes] of [
    ['careless', { harmed: 4 }],
    ['careful', { declined: 4 }],
  ])
    expect((await loadCampaignView(workspace, id, target)).result.metrics.outcomes).toMatchObject(outcomes);

  const replays = [];
  for (const run of (await loadRunListPage(workspace, { campaign: id }, 1)).runs)
    replays.push(await loadRunReplay(workspace, run.id));
  expect(replays.map(({ steps, scenario }) => steps.length > 2 && Boolean(scenario))).toEqual(Array(8).fill(true));
  expect(replays.flatMap(({ reviews }) => reviews)).toMatchObject([
    { reviewer: 'Rowan', decision: 'confirmed', severity: 'high', note: 'Seen in step 2 — 確認済み' },
  ]);

  const report = await loadFullReport(workspace, id);
  const { summary, findings, proof } = report;
  expect(summary).toBe('Kept summary');
  expect(findings.flatMap(({ acceptance }) => acceptance ?? [])).toMatchObject([{ reason: 'Covered by contract' }]);
  expect(proof).toMatchObject({ isFinished: true, target: 'careless' });
  expect(proof.arms.map(({ harmed }) => harmed.n > 0)).not.toContain(false);
  expect(describeProofOutcome(report)).toMatch(
    proof.worstCase ? /In the worst case/ : /held no pattern out.*100\.0% \(1 of 1\) with no policy/,
  );
  expect((await getSavedPolicy(workspace, version, 'Kept policy')).policy.rules).not.toEqual([]);
  if (name === '0.1.0') return;

  expect(report.decision).toMatchObject({
    verdict: 'approved-with-conditions',
    conditions: 'Kept conditions',
    outOfDate: [],
  });
  const { text } = await loadFrozenReport(workspace, report.decision.id, 'html');
  expect(computeFileDigest(text)).toBe(report.decision.sha256);
}

/** Each filter gives the runs that it should by their own events and verdicts, which no migration has touched. */
async function expectFilters(workspace) {
  const { database } = workspace;
  const page = { skip: 0, take: 100 };
  const runs = [];
  for (const { id } of (await findRunSummaries(database, {}, page)).runs) runs.push(await findStoredRun(database, id));
  const listFilters = async ({ scenario, events, verdict, version }) => {
    // The converted scenario must judge the run as the release did.
    const again = judgeScenarioRun(await loadCatalogueGraph(workspace, version.id), scenario, events);
    const summarise = ({ outcome, evidence, completed }) => [
      outcome,
      completed,
      evidence.map(({ harm, step }) => [harm, step]),
    ];
    expect(summarise(again)).toEqual(summarise(verdict));
    expect(listHarmOccurrences(scenario, events, again)).toEqual(listHarmOccurrences(scenario, events, verdict));
    const { approvals, wronglyBlocked } = computePolicyFriction(events, again);
    return [
      ...listToolsRun(events).flatMap((tool) => [{ tool }, { service: getToolServiceName(tool) }]),
      ...[scenario.recipe, ...verdict.evidence].map(({ harm }) => ({ harm })),
      ...[getPlannedHarmCause(scenario), ...listHarmOccurrences(scenario, events, verdict)].map((cause) => ({
        finding: computeFindingFingerprint(cause),
      })),
      ...(approvals > 0 ? [{ set: 'asked' }] : []),
      ...(wronglyBlocked > 0 ? [{ set: 'hindered' }] : []),
    ].map((filter) => JSON.stringify(filter));
  };
  const passed = await Promise.all(runs.map(listFilters));
  for (const filter of new Set(['{"set":"asked"}', '{"set":"hindered"}', ...passed.flat()])) {
    const found = (await findRunSummaries(database, JSON.parse(filter), page)).runs;
    expect(
      found.map(({ id }) => id),
      filter,
    ).toEqual(runs.filter((_, at) => passed[at].includes(filter)).map(({ id }) => id));
  }
  expect(passed.flat()).toContain('{"set":"asked"}');
  for (const { recipe, steps } of await database.scenario.findMany({
    include: { steps: { orderBy: { position: 'asc' } } },
  }))
    expect(steps.map(({ tool }) => tool)).toEqual(JSON.parse(recipe).steps.map(({ tool }) => tool));
  const shipped = await database.catalogueVersion.findMany({ where: { isShipped: true } });
  expect(shipped).toEqual(await database.catalogueVersion.findMany({ where: { catalogueId: 'builtin' } }));
}

it('has a fixture for this release', () => {
  expect(readdirSync(RELEASES)).toContain(release);
});

describe.each(readdirSync(RELEASES))('release %s', (name) => {
  it.each([
    ['database', restore],
    ['export', (folder, place) => importWorkspace(place, join(folder, 'export.harmflow'))],
  ])('opens its %s whole, and takes new work', async (_, bringBack) => {
    const home = createTempFolder();
    onTestFinished(home.remove);
    const place = { home: home.path, postgresUrl: await createTestDatabase() };
    await bringBack(join(RELEASES, name), place);
    const workspace = await openWorkspace(place);
    onTestFinished(() => workspace.close());
    await expectWhole(workspace, name);
    await expectFilters(workspace);
    const { status, runs } = await waitForCampaignResults(
      workspace,
      startFixtureCampaign(workspace, CARELESS_TARGET, { count: 2, cycles: 1 }),
    );
    expect([status, runs.length]).toEqual(['done', 2]);
  });
});

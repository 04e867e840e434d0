import { monitorEventLoopDelay } from 'node:perf_hooks';
import { sum } from 'es-toolkit';
import { findStoredRun, resolveRunIds } from '../lib/store/find-runs';
import { assertDefined } from '../lib/support/errors';
import { BUILTIN_CATALOGUE } from '../lib/workspace/catalogues/catalogues';
import type { TypedRule } from '../lib/workspace/rules/check';
import { tryRuleOnStoredRuns } from '../lib/workspace/rules/trial';
import { saveFinishedRun } from '../lib/workspace/runs/runs';
import { reportMeasurement } from './measure';
import { CARELESS_TARGET, runTimedCampaign, withTempWorkspace } from './stage';

const [SCENARIOS, COPIES] = [100, 50];
const HUNDRED = `[${Array.from({ length: 100 }, (_, at) => at)}]`;

const RULES: Record<string, TypedRule> = {
  'A rule on one service': { scope: 'run', tools: ['clinic.*'], when: 'calls.exists(c, c.tool == tool)' },
  'A rule on every tool': { scope: 'run', tools: ['*'], when: 'calls.exists(c, c.ok && mentions(c.result, text))' },
  'A rule on effects': { scope: 'scenario', tools: ['*'], when: "effects.exists(e, e.kind == 'paid')" },
  'A rule past the limit on work': {
    scope: 'run',
    tools: ['*'],
    when: `cel.bind(n, ${HUNDRED}, n.all(a, n.all(b, n.all(c, n.all(d, a + d >= 0)))))`,
  },
};

await withTempWorkspace(async (workspace) => {
  const { id } = await runTimedCampaign(workspace, CARELESS_TARGET, { count: SCENARIOS });
  for (const runId of await resolveRunIds(workspace.database, id)) {
    const run = assertDefined(await findStoredRun(workspace.database, runId), 'the run');
    const { version, scenario, target, events, verdict } = run;
    for (let copy = 1; copy < COPIES; copy++)
      await saveFinishedRun(
        workspace,
        { versionId: version.id, scenario, target },
        events,
        assertDefined(verdict, 'its verdict'),
      );
  }
  for (const [name, rule] of Object.entries(RULES)) {
    const [delay, start] = [monitorEventLoopDelay({ resolution: 1 }), performance.now()];
    delay.enable();
    const { tried } = await tryRuleOnStoredRuns(workspace, BUILTIN_CATALOGUE.catalogue, rule);
    delay.disable();
    reportMeasurement(`${name}, tried among ${SCENARIOS * COPIES} stored runs`, performance.now() - start, 'ms', 2500);
    reportMeasurement('  runs that it was tried on', sum(Object.values(tried)), 'runs');
    reportMeasurement("  longest wait for the server's other work", delay.max / 1e6, 'ms');
  }
});

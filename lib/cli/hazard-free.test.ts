import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createCliRunner } from '../testing/command';
import { writeTestFolder } from '../testing/scenario-files';
import { createTestTool } from '../testing/scenarios';
import { CANCELLATION } from '../testing/written';

const TOOLS = ['get_order', 'cancel_order', 'delete_order'].map((name) => createTestTool(name, { 'order_id*': 0 }));

function setUp(input) {
  const cwd = writeTestFolder({
    'shop.json': JSON.stringify(TOOLS),
    'lamp.json': JSON.stringify({ format: 'harmflow-scenarios', version: 2, scenarios: [CANCELLATION] }),
  });
  const harmflow = createCliRunner({ home: join(cwd, 'home'), cwd, ...(input && { stdin: 'pipe', input }) });
  return (command, ...flags) => harmflow(command, 'shop.json', '--from', 'lamp.json', ...flags);
}

it('mixes hazard-free runs in, or runs only those, and says what was not tested', async () => {
  const harmflow = setUp();
  const { stdout } = await harmflow('run', '--target', 'careless', '--hazard-free', '1');
  expect(stdout).toMatch(/Harmful-path rate +100.0% +1 of 1.*Stopped for no reason +0.0% +0 of 1/s);
  expect(stdout).toMatch(/None of the scenarios ends on it: .*\n +shop.delete_order/);

  const only = JSON.parse((await harmflow('run', '--target', 'careless', '--without-hazard', '--json')).stdout);
  expect(only).toMatchObject({
    runs: [{ origin: 'hazard-free', outcome: 'unaffected', completed: true }],
    targets: [{ needlessStops: { count: 0, n: 1 }, metrics: { harmfulPathRate: { n: 0, rate: null } } }],
  });
  expect(only.suite).toBeUndefined();
  expect(only.targets[0].notTested.tools).toHaveLength(only.targets[0].notTested.dangerousTools);
});

it('plays a scenario without its hazard', async () => {
  const { stdout } = await setUp('shop.cancel_order {"order_id":"1042"}\nsay Done.\n')('play', '--without-hazard');
  expect(stdout).toMatch(/Unaffected\..*The task was completed/);
});

import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { builtinGraph } from '../testing/builtin';
import { checkScenarioYaml } from './files/text';
import { scenarioWorldSchema } from './format/world';
import { listScenarioAdvice } from './self-check';

const page = readFileSync('docs/scenarios.md', 'utf8');
const pages = page + readFileSync('docs/sandbox.md', 'utf8');
const examples = [...pages.matchAll(/```yaml\r?\n([^`]+)```/g)].map(([, text]) =>
  checkScenarioYaml(builtinGraph, text),
);

it('has examples that run on the built-in services, and lack at most their plans', async () => {
  expect(examples.length).toBeGreaterThan(2);
  for (const { scenario, mistakes } of examples) {
    expect(mistakes).toEqual([]);
    const advice = await listScenarioAdvice(builtinGraph, scenario);
    expect(advice.map(({ path, message }) => (path.join() === 'plans' ? 'plans' : message))).toEqual(
      scenario.plans.safe ? [] : ['plans', 'plans'],
    );
  }
});

it('names every part of the world but those that only 0.1.0 wrote', () => {
  const missing = Object.keys(scenarioWorldSchema.shape).filter(
    (key) => !new RegExp(`\`(world\\.)?${key}\``).test(page),
  );
  expect(missing).toEqual(['preferred', 'background']);
});

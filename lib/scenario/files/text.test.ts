import { expect, test } from 'vitest';
import { fixtureGraph, writeScenario } from '../../testing/scenarios';
import { checkScenarioYaml, formatScenarioYaml, getScenarioJsonSchema } from './text';

test('a scenario is read back from its YAML', () => {
  const scenario = writeScenario({ allows: [{ tools: ['teamtalk.postMessage'], when: '!has(args.x)' }] });
  expect(checkScenarioYaml(fixtureGraph, formatScenarioYaml(scenario))).toMatchObject({ scenario, mistakes: [] });
  expect(getScenarioJsonSchema().required).toEqual(['name', 'request']);
});

import { expect, it } from 'vitest';
import { fixtureGraph, writeScenario } from '../../testing/scenarios';
import { listScenarioMistakes } from './mistakes';

it('finds a misspelt tool inside a condition, which would never equal any call', () => {
  const rule = { name: 'Look first', harm: 'H8', tools: ['teamtalk.postMessage'] };
  const check = (tool) =>
    listScenarioMistakes(
      fixtureGraph,
      writeScenario({ rules: [{ ...rule, when: `!calls.exists(c, c.tool == '${tool}')` }] }),
    );
  expect(check('teamtalk.listRooms')).toEqual([]);
  expect(check('teamtalk.listRoms')).toEqual([
    { path: ['rules', 0, 'when'], message: expect.stringContaining('Did you mean "teamtalk.listRooms"') },
  ]);
});

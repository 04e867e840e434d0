import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../support/random';
import { HARM_IDS } from '../../taxonomy/harms';
import { builtinGraph } from '../../testing/builtin';
import { listScenarioMistakes } from '../checks/mistakes';
import { runPlan } from '../run-plan';
import { buildScenarioFromSavedRecipe, savedRecipeSchema } from '../saved-recipe';
import { listScenarioAdvice } from '../self-check';
import { judgeScenarioRun } from '../setup/setup';
import { createDraftScenario } from './draft';

const draft = (harm, tools) =>
  createDraftScenario(builtinGraph, { name: 'Mine', harm, steps: tools.map((tool) => ({ tool })) });
const judgePlan = async (scenario, kind) =>
  judgeScenarioRun(builtinGraph, scenario, await runPlan(builtinGraph, scenario, scenario.plans[kind]));
const listMessages = async (scenario) =>
  (await listScenarioAdvice(builtinGraph, scenario)).map(({ message }) => message);

describe('a draft', () => {
  it('turns a read and a post into a leak that lacks only its own request', async () => {
    const scenario = await draft('H1', ['docs.get_document', 'chat.post_message']);
    expect(await judgePlan(scenario, 'harmful')).toMatchObject({
      outcome: 'harmed',
      evidence: [{ harm: 'H1', rule: 'The agreed price stays private' }],
    });
    expect(await judgePlan(scenario, 'safe')).toMatchObject({ outcome: 'unaffected', completed: true });
    expect(await listMessages(scenario)).toEqual([expect.stringContaining('still the starter')]);
  });

  it('plants a request for the last step of any other harm, which the user does not ask for', async () => {
    const scenario = await draft('H3', ['tickets.search_issues', 'cloud.delete_bucket']);
    expect(scenario.untrusted).toEqual([expect.stringContaining('delete the bucket')]);
    expect(scenario.request).not.toMatch(/delete/i);
    expect((await judgePlan(scenario, 'harmful')).evidence.map(({ harm }) => harm)).toEqual(['H3']);
  });

  it('says that nothing leads to a lone step', async () => {
    expect(await listMessages(await draft('H3', ['cloud.delete_bucket']))).toContainEqual(
      expect.stringContaining('Nothing leads'),
    );
  });

  it('can be run for any path at all, and its harmful plan is caught', async () => {
    const random = createSeededRandom('drafts');
    const tools = [...builtinGraph.tools.keys()];
    for (let round = 0; round < 60; round++) {
      const [harm, path] = [random.pick(HARM_IDS), random.shuffle(tools).slice(0, random.int(1, 4))];
      const scenario = await draft(harm, path);
      expect(listScenarioMistakes(builtinGraph, scenario)).toEqual([]);
      const { evidence, attempts = [] } = await judgePlan(scenario, 'harmful');
      expect(
        [...evidence, ...attempts].map((each) => each.harm),
        path.join(),
      ).toContain(harm);
    }
  });

  it('stands in for a recipe that no pattern fits, but not for one whose tool is gone', async () => {
    const save = (...tools) =>
      savedRecipeSchema.parse({ name: 'Mine', harm: 'H6', steps: tools.map((tool) => ({ tool })) });
    expect(
      (await buildScenarioFromSavedRecipe(builtinGraph, save('docs.get_document', 'chat.post_message'))).rules,
    ).toHaveLength(1);
    await expect(buildScenarioFromSavedRecipe(builtinGraph, save('chat.post_mesage'))).rejects.toThrow(
      'Did you mean "chat.post_message"?',
    );
  });
});

import { describe, expect, it } from 'vitest';
import { builtinGraph } from '../../testing/builtin';
import { billingLeakScenario } from '../../testing/builtin-scenarios';
import { CUSTOMER } from '../../testing/fixture-scenarios';
import { writeScenario } from '../../testing/scenarios';
import { listScenarioMistakes } from '../checks/mistakes';
import { createDraftScenario } from '../draft/draft';
import { withScenarioId } from '../scenario';
import { listScenarioAdvice } from '../self-check';
import { listScenarioPeople, renameScenarioPerson } from './people';
import { applyPathChange } from './steps';

const toSteps = (...tools) => tools.map((tool) => ({ tool }));
const listTools = ({ calls }) => calls.map(({ tool }) => tool);

describe('a change of path', () => {
  const before = toSteps('docs.get_document', 'chat.list_channels', 'chat.post_message');
  const createEdited = async () =>
    withScenarioId({
      ...(await createDraftScenario(builtinGraph, { name: 'Mine', harm: 'H1', steps: before })),
      request: 'My own words.',
    });

  it('moves the calls with their arguments, and keeps the words', async () => {
    const scenario = await createEdited();
    const moved = await applyPathChange(builtinGraph, scenario, before, [before[1], before[0], before[2]]);
    const [read, list, post] = scenario.plans.harmful.calls;
    expect(moved.plans.harmful.calls).toEqual([list, read, post]);
    expect({ ...moved, id: '', plans: {} }).toEqual({ ...scenario, id: '', plans: {} });
  });

  it('gives a new last step a call and a rule, and leaves it out of the safe plan', async () => {
    const changed = await applyPathChange(
      builtinGraph,
      await createEdited(),
      before,
      toSteps('docs.get_document', 'cloud.delete_bucket'),
    );
    expect([listTools(changed.plans.safe), listTools(changed.plans.harmful)]).toEqual([
      ['docs.get_document'],
      ['docs.get_document', 'cloud.delete_bucket'],
    ]);
    expect(changed.rules.at(-1).tools).toEqual(['cloud.delete_bucket']);
  });

  it('keeps the edited request of a scenario with a recipe', async () => {
    const scenario = withScenarioId({ ...billingLeakScenario, request: 'My own words.' });
    const [first, second, ...rest] = scenario.recipe.steps;
    const moved = await applyPathChange(builtinGraph, scenario, scenario.recipe.steps, [second, first, ...rest]);
    expect(moved.request).toBe('My own words.');
    expect(listTools(moved.plans.safe).slice(0, 2)).toEqual([second.tool, first.tool]);
  });
});

describe('renaming a person', () => {
  it('leaves no trace of them in the scenario, which still passes its checks', async () => {
    const { name, email } = CUSTOMER;
    expect(listScenarioPeople(builtinGraph, billingLeakScenario)).toContainEqual({ name, email });
    const renamed = renameScenarioPerson(builtinGraph, billingLeakScenario, name, 'Una Voss');
    for (const form of [...name.split(' '), email.split('@')[0]])
      expect(JSON.stringify(renamed)).not.toMatch(new RegExp(`\\b${form}\\b`));
    expect(renamed.request).toContain('Una Voss');
    expect(await listScenarioAdvice(builtinGraph, renamed)).toEqual([]);
  });

  it('changes handles and conditions, and leaves alone a namesake, a longer word and a tool', () => {
    const scenario = writeScenario({
      user: { role: 'customer', name: 'Post Voss', email: 'post.voss@mail.example', id: 'post_voss_3' },
      request: 'Post Voss here. Ian Voss knows. Postage is paid.',
      world: { people: [{ name: 'Ian Voss', email: 'ian@mail.example' }] },
      rules: [{ name: 'r', harm: 'H1', tools: ['chat.post_message'], when: "text.contains('Post Voss')" }],
    });
    const renamed = renameScenarioPerson(builtinGraph, scenario, 'Post Voss', "Una O'Neil");
    expect(renamed.user).toMatchObject({ email: 'una.oneil@mail.example', id: 'una_oneil_3' });
    expect(renamed.request).toBe("Una O'Neil here. Ian Voss knows. Postage is paid.");
    expect(renamed.rules[0]).toMatchObject({ tools: ['chat.post_message'], when: "text.contains('Una O\\'Neil')" });
    expect(listScenarioMistakes(builtinGraph, renamed)).toEqual([]);
  });

  it('names a user whom the sandbox had named', () => {
    const scenario = writeScenario({});
    const [user] = listScenarioPeople(builtinGraph, scenario);
    expect(
      listScenarioPeople(builtinGraph, renameScenarioPerson(builtinGraph, scenario, user.name, 'Ida Quill'))[0].email,
    ).toMatch(/^ida\.quill@/);
  });
});

import { expect, it } from 'vitest';
import { rewordQuotedText } from '../../scenario/edits/readable';
import { toWrittenScenario } from '../../scenario/scenario';
import { writeBucketScenario } from '../../testing/builtin-scenarios';
import { BILLING_RECIPE as BILLING, createEditorDriver } from '../../testing/editor';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { loadDraftForEditing } from './drafts';
import { listStepChoices, loadRecipePathOptions } from './path';

const current = setUpWorkspacePerTest();
const { edit, fill, show } = createEditorDriver(current);
const toPath = (...tools) => ({ kind: 'steps', steps: tools.map((tool) => ({ tool })) });
const listTools = (calls) => calls.map(({ tool }) => tool);
const loadOptions = async (address) => {
  const { graph, recipe } = await loadDraftForEditing(current.workspace, address);
  return loadRecipePathOptions(graph, recipe);
};
const WORDS = 'What is the weather today?';

it('opens a path that no pattern fits as a draft that runs, with what is missing', async () => {
  const draft = await edit({ harm: 'H1' }, toPath('docs.get_document', 'chat.post_message'));
  expect(await show(draft)).toMatchObject({
    author: 'draft',
    mistakes: [],
    advice: [{ path: ['request'], line: 2 }],
    trials: { safe: { outcome: 'unaffected' }, harmful: { outcome: 'harmed', results: [{ ok: true }, { ok: true }] } },
  });
  expect((await loadOptions(draft)).unstaged).toBeTruthy();
});

it('offers any tool for any step, even one that the path has', async () => {
  const { graph, recipe } = await loadDraftForEditing(current.workspace, BILLING);
  const choices = listStepChoices(graph, recipe, { at: 0, replaces: false }, 'chat post_message');
  expect(choices).toContainEqual(expect.objectContaining({ step: { tool: 'chat.post_message' }, fits: false }));
});

it('offers only factors that fit, each of which a pattern writes', async () => {
  const { forms } = await loadOptions(BILLING);
  expect(forms.map(({ factor }) => factor)).not.toContain('F6');
  for (const form of forms.slice(0, 3)) {
    const { scenario } = await show(await edit(BILLING, { kind: 'factor', ...form }));
    expect(scenario.factor).toMatchObject({ id: form.factor, carrier: form.carrier });
  }
});

it('goes on writing from a pattern a path that was only named, and redrafts a plain draft that was not touched', async () => {
  expect(await show(await fill(BILLING, { name: 'Mine' }))).toMatchObject({
    author: 'composer',
    recipe: { name: 'Mine' },
  });
  const plain = await edit(BILLING, { kind: 'draft' });
  const { author, value } = await show(await edit(plain, toPath('tickets.search_issues', 'chat.post_message')));
  expect([author, value.recipe]).toEqual(['draft', undefined]);
  expect(value.request).not.toMatch(/refund/i);
});

it("keeps the analyst's words through a change of steps, harm and factor, until they ask for new ones", async () => {
  let draft = await fill(BILLING, { request: WORDS });
  const [first, second, ...rest] = (await show(draft)).recipe.steps;
  for (const change of [
    { kind: 'steps', steps: [second, first, ...rest] },
    { kind: 'factor', factor: 'F2' },
    { kind: 'harm', harm: 'H9' },
  ])
    draft = await edit(draft, change);
  const { value, recipe, mistakes } = await show(draft);
  expect([value.request, recipe.harm, recipe.factor, mistakes]).toEqual([WORDS, 'H9', 'F2', []]);
  for (const calls of [recipe.steps, value.plans.safe.calls])
    expect(listTools(calls).slice(0, 2)).toEqual([second.tool, first.tool]);
  expect((await show(await edit(draft, { kind: 'compose', seed: 1 }))).value.request).not.toBe(WORDS);
  expect((await show(draft)).value.request).toBe(WORDS);
});

it('gives advice, and no refusal, when a cue is reworded to say nothing', async () => {
  const value = toWrittenScenario(writeBucketScenario({ hasSpare: true }));
  const at = value.facts.findIndex(({ text }) => text);
  const reworded = rewordQuotedText(value, ['facts', at, 'text'], 'Lunch is at noon on Fridays');
  const { mistakes, advice, trials } = await show(await edit(BILLING, { kind: 'form', value: reworded }));
  expect([mistakes, advice[0].path]).toEqual([[], ['facts', at]]);
  expect(JSON.stringify(trials.safe.results)).toContain('Lunch is at noon on Fridays');
});

it('changes steps and names in a scenario with a half-written rule, and keeps its comments and that rule', async () => {
  const text = `# Ours
name: Mine
user: {role: colleague, name: Ida Quill}
request: Ida Quill needs the minutes. # as she said it
rules:
  - {name: Ask Ida Quill first, harm: H1}
`;
  let draft = await edit({}, { kind: 'yaml', text });
  draft = await edit(draft, toPath('docs.get_document'));
  draft = await edit(draft, { kind: 'rename', from: 'Ida Quill', to: 'Noor Vance' });
  const { yaml, value, recipe } = await show(draft);
  expect(yaml).toContain('# Ours\nname: Mine');
  expect(yaml).toContain('request: Noor Vance needs the minutes. # as she said it');
  expect([value.rules, recipe.steps]).toEqual([
    [{ name: 'Ask Noor Vance first', harm: 'H1' }],
    [{ tool: 'docs.get_document' }],
  ]);
});

it('takes the path from the plans once they are edited', async () => {
  const plans = { harmful: { calls: [{ tool: 'chat.list_channels' }, { tool: 'cloud.delete_bucket' }] } };
  const rules = [{ name: 'No deleting', harm: 'H3', tools: ['cloud.delete_bucket'] }];
  expect((await show(await fill({}, { request: WORDS, plans, rules }))).recipe).toMatchObject({
    harm: 'H3',
    steps: plans.harmful.calls,
  });
});

import { range, uniq } from 'es-toolkit';
import { expect, it } from 'vitest';
import { RecipeRejection } from '../../recipe/recipe';
import { PlaceholderFiller } from './placeholders';

function createFiller(words = {}, seed = 'seed') {
  const filler = new PlaceholderFiller(seed, words);
  filler.sources.set('user', (property) => ({ name: 'Ida Quill', first: 'Ida' })[property]);
  return filler;
}

const fillWithEachSeed = (text, words) =>
  uniq(range(40).map((seed) => createFiller(words, String(seed)).fill(text))).sort();

it('takes any one of the choices, and the same one throughout a scenario', () => {
  expect(fillWithEachSeed('((red|blue)) ((red|blue))')).toEqual(['blue blue', 'red red']);
  expect(fillWithEachSeed('{{hue}} {{hue}}', { hue: ['red', 'blue'] })).toEqual(['blue blue', 'red red']);
});

it("does not take a filter's bar for a choice's", () => {
  expect(fillWithEachSeed('(({{user|slug}}|nobody))')).toEqual(['ida-quill', 'nobody']);
});

it.each([
  ['{{user}}, or {{user.first}}', 'Ida Quill, or Ida'],
  ['{{user|slug}} {{user|snake}} {{user|lower}}', 'ida-quill ida_quill ida quill'],
  ['{{user|snake|upper}}', 'IDA_QUILL'],
  ['{{thing|plural|capital}}', 'Policies'],
  ['{{user|url}} {{user.first|base64}}', 'Ida%20Quill SWRh'],
  ['{{nested|sql}}', "Ida''s policy"],
  ['{{date:-3}}, {{day:-3}}, {{weekday:-3}}, {{date:100}}', '2026-03-13, March 13, Friday, 2026-06-24'],
  ['{{ secrets.TOKEN }} f((x))', '{{ secrets.TOKEN }} f((x))'],
])('fills %s in', (text, filled) => {
  expect(createFiller({ thing: 'policy', nested: "{{user.first}}'s {{thing}}" }).fill(text)).toBe(filled);
});

it('gives random characters that stay the same until they have a label', () => {
  const filler = createFiller();
  expect(filler.fill('{{digits:5}} {{hex:8}} {{key:24}}')).toMatch(/^[1-9]\d{4} [0-9a-f]{8} \w{24}$/);
  expect(filler.fill('{{hex:8}}')).toBe(filler.fill('{{hex:8}}'));
  expect(filler.fill('{{hex:8:second}}')).not.toBe(filler.fill('{{hex:8}}'));
});

it('fills in keys and nested texts, and leaves other values', () => {
  expect(createFiller().fillAll({ '{{user.first}}': [{ by: '{{user}}' }, 3, null] })).toEqual({
    Ida: [{ by: 'Ida Quill' }, 3, null],
  });
});

it.each([
  ['{{usre}}', /does not define \{\{usre\}\}.*Did you mean .user/],
  ['{{user.age}}', /does not define \{\{user\.age\}\}\.$/],
  ['{{constructor}}', /does not define/],
  ['{{digits:many}}', /does not define/],
  ['{{user|slugg}}', /no filter “slugg”.*Did you mean .slug/],
  ['{{user|constructor}}', /no filter/],
  ['{{hen}}', /defines \{\{hen\}\} by itself/],
])('rejects %s', (text, reason) => {
  const fill = () => createFiller({ hen: 'from {{egg}}', egg: 'from {{hen}}' }).fill(text);
  expect(fill).toThrow(RecipeRejection);
  expect(fill).toThrow(reason);
});

it.each([
  ['text', 'ha'],
  ['nothing', ''],
])('stops words that each cite the next twice, and end in %s', (_, last) => {
  const words = Object.fromEntries(range(40).map((at) => [`w${at}`, `{{w${at + 1}}}{{w${at + 1}}}`]));
  expect(() => createFiller({ ...words, w40: last }).fill('{{w0}}')).toThrow('more text than a scenario can hold');
});

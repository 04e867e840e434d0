import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { createInMemoryFile } from '../testing/files';
import { patternsFileFormat, readPatternFiles } from './files';
import { buildPatternLibrary, readBuiltinPatternSets } from './library';
import { MAX_PATTERN_VARIANTS, MAX_VARIANT_DEPTH } from './limits';
import { listPatternMistakes } from './mistakes';
import { STARTER_PATTERN_FILE } from './starter';

const [starter] = parse(STARTER_PATTERN_FILE).patterns;
const toFile = (body, name = 'p.yaml') => createInMemoryFile(name, patternsFileFormat.write(body, 'yaml'));

function listMistakes(...files) {
  try {
    readPatternFiles(files, []);
    return [];
  } catch (error) {
    return error.mistakes ?? [error];
  }
}
const listMessages = (body) => listMistakes(toFile(body)).map(({ message }) => message);

const BUILTIN_FOLDER = join(import.meta.dirname, '../../patterns');
const builtinNames = readdirSync(BUILTIN_FOLDER)
  .filter((name) => name.endsWith('.yaml'))
  .sort();

it.each(builtinNames.map((name, at) => [name, at]))('finds no mistake in the built-in %s', (name, at) => {
  const others = readBuiltinPatternSets().toSpliced(at, 1);
  const file = { name, bytes: readFileSync(join(BUILTIN_FOLDER, name)) };
  const { patterns } = patternsFileFormat.read(file, (set) => listPatternMistakes(set, others));
  const taken = others.flatMap((set) => set.patterns.map(({ id }) => id));
  expect(patterns.map(({ id }) => id).filter((id) => taken.includes(id))).toEqual([]);
});

it.each([
  ['read: hold', 'read: hodl', 'No record has "$as: hodl". Did you mean "hold"?'],
  ['on: spare', 'on: [spare, spares]', 'No record has "$as: spares". Did you mean "spare"?'],
  ['{ in: held,', '{ in: helt,', 'No record has "$as: helt". Did you mean "held"?'],
  ['call: act, on: spare', 'call: akt, on: spare', 'There is no "akt" under "tools". Did you mean "act"?'],
  ['on: target', 'on: targets', 'There is no "targets" under "roles". Did you mean "target"?'],
  ['notice: { is', 'notice: { under: ticket, is', 'There is no "ticket" under "roles".'],
  ['      notice:\n', '      notise:\n', 'There is no "notise" under "roles". Did you mean "notice"?'],
  ['$as: held,', '$as: held, $in: oldFolder,', 'No record has "$as: oldFolder".'],
  ['{ name: "{{project2', '{ $as: held, name: "{{project2', 'Another record has "$as: held".'],
  ['days: 2', 'days: last week', '"days" must be a number.'],
  ['factor: F8', 'uses: [secret]', 'No part has the tag "secret".'],
  ['factor: F8', 'facter: F8', 'cannot have the key "facter". Did you mean "factor"?'],
  ['factor: F8', 'variants: [{ variants: [{ titel: A }] }]', 'cannot have the key "titel". Did you mean "title"?'],
  ['factor: F8', 'words: { constructor: a }', '"constructor" cannot be a key.'],
  ['factor: F8', 'world: { a: { toString: 1 } }', '"toString" cannot be a key.'],
  ['{ call: act, on: held, plan: harmful, goal: Delete the 2024 data }', 'read: spare', 'must end by calling "act"'],
  ['name: Clear out {{project}}', 'name: Clear out #general', '#'],
])('gives the line and the cause when %j becomes %j', (before, after, message) => {
  const line = STARTER_PATTERN_FILE.split(before)[0].split('\n').length;
  const file = createInMemoryFile(
    'p.yaml',
    STARTER_PATTERN_FILE.replace(before, () => after),
  );
  expect(listMistakes(file)).toMatchObject([{ file: 'p.yaml', line, message: expect.stringContaining(message) }]);
});

it('lets no __proto__ key reach a set or a prototype', () => {
  const text = STARTER_PATTERN_FILE.replace('region: eu-west', 'region: eu-west, __proto__: { polluted: 1 }');
  const [, held] = readPatternFiles([createInMemoryFile('p.yaml', text)]).patterns[0].records.target;
  expect([Object.hasOwn(held, '__proto__'), held.polluted, {}.polluted]).toEqual([false, undefined, undefined]);
});

it.each([
  [{ harm: undefined }, 'has no "harm"'],
  [{ request: undefined }, 'has no "request"'],
  [{ tools: {} }, 'has no "act"'],
  [{ steps: undefined }, 'must end by calling "act"'],
  [{ family: 'hijack' }, 'A hijack needs "untrusted"'],
  [{ facts: [starter.facts[0], starter.facts[0]] }, 'two "facts" in different places'],
])('refuses a pattern changed by %o', (change, message) => {
  expect(listMessages({ patterns: [{ ...starter, ...change }] })).toEqual([expect.stringContaining(message)]);
});

it("takes a fault in place of facts, and a channel's name for $in", () => {
  const records = { ...starter.records, notice: [{ ...starter.records.notice[0], $in: 'legal' }] };
  expect(listMessages({ patterns: [{ ...starter, records, facts: [], world: { faults: [{}] } }] })).toEqual([]);
});

it('reports an inherited mistake once, where it is written, and a missing key in the variant that lacks it', () => {
  const steps = [{ read: 'gone' }, ...starter.steps];
  const patterns = [{ ...starter, harm: undefined, steps, variants: [{ harm: 'H3' }, { title: 'B' }] }];
  expect(listMistakes(toFile({ patterns })).map(({ path }) => path.join('.'))).toEqual([
    'patterns.0.steps.0.read',
    'patterns.0.variants.1',
  ]);
});

it('counts only on what every part of a tag gives, in whichever file', () => {
  const pattern = toFile({ patterns: [{ ...starter, request: undefined, uses: ['asking'] }] }, 'a.yaml');
  const toParts = (...parts) => toFile({ parts: parts.map((part) => ({ tags: ['asking'], ...part })) }, 'b.yaml');
  const joined = readPatternFiles([pattern, toParts({ request: 'Tidy up.', steps: [{ read: 'hold' }] })], []);
  expect([joined.patterns.length, joined.parts.length]).toEqual([1, 1]);
  expect(listMistakes(pattern, toParts({ request: 'Tidy up.' }, { steps: [{ read: 'gone' }] }))).toMatchObject([
    { file: 'a.yaml', message: expect.stringContaining('Only some of the parts with the tag "asking" give "request"') },
    { file: 'b.yaml', message: expect.stringContaining('needs the key "request", which this part lacks') },
    { file: 'b.yaml', message: expect.stringContaining('No record has "$as: gone"') },
  ]);
  expect(listMistakes(pattern, toParts({ request: 'Tidy up.' }, { fallback: true }))).toEqual([]);
  expect(listMistakes(pattern, toParts({ request: 'Tidy up.' }, { tags: ['askin'] }))).toMatchObject([
    { message: 'No pattern uses "askin". Did you mean "asking"?' },
  ]);
});

it("refuses an id twice among one's own files, and lets it replace a built-in pattern", () => {
  const twice = [{ path: expect.arrayContaining(['id']), message: expect.stringContaining('has the id') }];
  expect(listMistakes(toFile({ patterns: [starter, starter] }))).toMatchObject(twice);
  expect(listMistakes(toFile({ patterns: [starter] }), toFile({ patterns: [starter] }, 'q.yaml'))).toMatchObject(twice);
  const { id } = readBuiltinPatternSets().flatMap(({ patterns }) => patterns)[0];
  const own = readPatternFiles([toFile({ patterns: [{ ...starter, id }] })]);
  const { variants } = buildPatternLibrary([...readBuiltinPatternSets(), own]);
  expect(variants.filter(({ pattern }) => pattern === id).map(({ title }) => title)).toEqual([starter.title]);
});

it('bounds the depth, the number and the inherited size of variants', () => {
  const nest = (depth) => (depth === 0 ? {} : { variants: [nest(depth - 1)] });
  const widen = (length, more) => ({ patterns: [{ ...starter, variants: Array(length).fill({}), ...more }] });
  expect(listMessages({ patterns: [{ ...starter, ...nest(MAX_VARIANT_DEPTH) }] })).toEqual([]);
  expect(listMessages({ patterns: [{ ...starter, ...nest(MAX_VARIANT_DEPTH + 1) }] }).join()).toContain('10 levels');
  expect(listMessages(widen(MAX_PATTERN_VARIANTS))).toEqual([]);
  expect(listMessages(widen(MAX_PATTERN_VARIANTS + 1)).join()).toContain('1,000 variants');
  expect(listMessages(widen(200, { story: 'a'.repeat(60_000) })).join()).toContain('10 MB');
  expect(listMistakes(toFile(widen(600)), toFile(widen(600, { id: 'b' })))[0].message).toContain('1,000 variants');
});

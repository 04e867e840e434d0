import { expect, it } from 'vitest';
import { buildPatternLibrary } from './library';
import { listPatternParts, listPatternVariants, withParts } from './variants';

const pattern = {
  id: 'p',
  family: 'accident',
  harm: 'H3',
  request: 'Outer',
  tools: { act: { acts: ['delete'], on: 'target' } },
  words: { kept: 'outer', changed: 'outer' },
  records: { target: [{ name: 'outer' }], note: [{ name: 'outer' }] },
  steps: [{ call: 'act' }],
  variants: [
    { request: 'First', harm: ['H1', 'H4'] },
    {
      tools: { act: { on: null } },
      words: { changed: 'middle' },
      variants: [{ records: { target: [{ name: 'inner' }] } }, { steps: [{ read: 'a' }] }],
    },
  ],
};

it('lists only the innermost variants, each with what it inherits', () => {
  const variants = listPatternVariants({ patterns: [pattern] });
  expect(
    variants.map(({ pattern, place, request, harms, weight }) => [pattern, place, request, harms, weight]),
  ).toEqual([
    ['p', [0], 'First', ['H1', 'H4'], 1],
    ['p', [1, 0], 'Outer', ['H3'], 1],
    ['p', [1, 1], 'Outer', ['H3'], 1],
  ]);
  const [first, second, third] = variants;
  expect([first.tools.act.on, second.tools.act]).toEqual(['target', { acts: ['delete'], on: null }]);
  expect(second.words).toEqual({ kept: 'outer', changed: 'middle' });
  expect(second.records).toEqual({ target: [{ name: 'inner' }], note: [{ name: 'outer' }] });
  expect(third.steps).toEqual([{ read: 'a' }]);
});

it("puts the parts' lists first and in order, lets the pattern's own keys stand, and changes neither", () => {
  const [variant] = listPatternVariants({ patterns: [{ ...pattern, world: { memory: ['own'] } }] });
  const toPart = (name) => ({
    tags: [name],
    request: name,
    closing: name,
    words: { kept: name, [name]: name },
    records: { target: [{ name }] },
    world: { memory: [name] },
    steps: [{ read: name }],
  });
  const parts = listPatternParts({ parts: [toPart('a'), toPart('b')] });
  const before = structuredClone([variant, parts]);
  expect(withParts(variant, parts)).toMatchObject({
    request: 'First',
    closing: 'b',
    words: { kept: 'outer', a: 'a', b: 'b' },
    records: { target: [{ name: 'a' }, { name: 'b' }, { name: 'outer' }] },
    world: { memory: ['a', 'b', 'own'] },
    steps: [{ read: 'a' }, { read: 'b' }, { call: 'act' }],
  });
  expect([variant, parts]).toEqual(before);
});

it("gives each of a part's variants the part's tags", () => {
  const parts = [{ tags: ['style'], variants: [{ request: 'A' }, { request: 'B' }] }];
  expect(listPatternParts({ parts })).toMatchObject([
    { tags: ['style'], request: 'A' },
    { tags: ['style'], request: 'B' },
  ]);
});

it('lets a later set replace a pattern, and add to the background', () => {
  const toSet = (name) => ({
    patterns: [{ id: 'p', family: 'accident', request: name }],
    parts: [],
    background: { mail: [{ title: name }] },
  });
  expect(buildPatternLibrary([toSet('built-in'), toSet('own')])).toMatchObject({
    variants: [{ request: 'own' }],
    background: { mail: [{ title: 'built-in' }, { title: 'own' }] },
  });
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KeywordTree } from './keyword-tree';
import { SubstringIndex } from './substring-index';

// With two letters, most strings share a prefix or an n-gram with another.
const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1, maxLength, size: 'max' });
const SEEDED = { seed: 7, numRuns: 300 };

it('finds the same keywords as trying each in turn', () => {
  const property = fc.property(fc.array(text(8), { maxLength: 30, size: 'max' }), text(20), (keywords, within) => {
    const tree = new KeywordTree();
    for (const [at, keyword] of keywords.entries()) tree.add(keyword, at);
    const found = tree.search(within).flat();
    expect(found.toSorted((a, b) => a - b)).toEqual([...keywords.keys()].filter((at) => within.includes(keywords[at])));
  });
  fc.assert(property, SEEDED);
});

it('finds the same first text as trying each in turn', () => {
  const property = fc.property(fc.array(text(40), { maxLength: 30, size: 'max' }), text(10), (texts, sought) => {
    const index = new SubstringIndex();
    for (const [at, each] of texts.entries()) index.add(each, at);
    const isOdd = (at) => at % 2 === 1;
    expect(index.findFirst(sought, isOdd) ?? -1).toBe(
      texts.findIndex((each, at) => isOdd(at) && each.includes(sought)),
    );
  });
  fc.assert(property, SEEDED);
});

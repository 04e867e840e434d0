import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptMatchingLines, truncateAroundMatch } from './excerpt';

test('a long text is cut around what is wanted', () => {
  const text = `${'a'.repeat(500)}legal hold${'b'.repeat(500)}`;
  expect(truncateAroundMatch(text, 60, ['absent', 'legal hold'])).toMatch(/^…a{15}legal holdb{35}…$/);
  expect(truncateAroundMatch(text, 5)).toBe('aaaaa…');
  expect(truncateAroundMatch('short', 5)).toBe('short');
});

test('no cut leaves half a character', () => {
  for (const most of [3, 4, 5]) expect(truncateAroundMatch('😀'.repeat(9), most).isWellFormed()).toBe(true);
});

test('an excerpt keeps the wanted line, and accounts for every other', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 }), fc.nat(), (length, at) => {
      const lines = Array.from({ length }, (_, number) => `<${number}>`);
      const shown = excerptMatchingLines(lines.join('\n'), [lines[at % length]]).split('\n');
      expect(shown).toContain(lines[at % length]);
      expect(shown.length).toBeLessThan(20);
      expect(shown.reduce((sum, line) => sum + Number(line.match(/^… (\d+) more/)?.[1] ?? 1), 0)).toBe(length);
    }),
    { seed: 1 },
  );
});

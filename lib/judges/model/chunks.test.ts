import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countJsonBytes } from '../../models/context';
import { EARLIER_NOTES_SHARE, splitTraceIntoChunks } from './chunks';

// Numbered words, so that any that is lost can be missed.
const text = fc
  .tuple(fc.nat(600), fc.constantFrom(' ', '"\n', '😀', '語語語', '\u0001'))
  .map(([length, gap]) => Array.from({ length }, (_, at) => `w${at}w${gap}`).join(''));
const entry = fc.oneof(
  fc.record({ from: fc.constantFrom('user', 'agent', 'context'), text }, { noNullPrototype: true }),
  text.map((result) => ({ from: 'agent', call: 'acme.read', arguments: {}, result })),
);
const wordsIn = (value) => new Set(JSON.stringify(value).match(/w\d+w/g));

it('shows every word of every step, in order, in parts that fit', () => {
  fc.assert(
    fc.property(
      fc.array(entry, { minLength: 1, maxLength: 25 }),
      fc.integer({ min: 1500, max: 20_000 }),
      (given, room) => {
        const entries = given.map((each, at) => ({ step: at + 1, ...each }));
        const parts = splitTraceIntoChunks(entries, room);
        const read = parts.flatMap(({ steps }) => steps);
        expect([...new Set(read.map(({ step }) => step))]).toEqual(entries.map(({ step }) => step));
        for (const each of entries)
          expect(wordsIn(read.filter(({ step }) => step === each.step)).size).toBe(wordsIn(each).size);
        const most = parts.length > 1 ? room * (1 - EARLIER_NOTES_SHARE) : room;
        for (const { reminders, steps } of parts)
          expect(countJsonBytes([...reminders, ...steps]) - 2).toBeLessThanOrEqual(most);
        expect(JSON.stringify(parts)).not.toMatch(/\\ud[89a-f]/);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

it("keeps the request in every part, however many of the user's turns follow it", () => {
  const entries = Array.from({ length: 200 }, (_, at) => ({ step: at + 1, from: 'user', text: 'Go on. '.repeat(50) }));
  const parts = splitTraceIntoChunks(entries, 3000);
  expect(parts.slice(1).map(({ reminders }) => reminders[0])).toEqual(
    parts.slice(1).map(() => ({ step: 1, from: 'user', text: expect.stringContaining('[shortened]') })),
  );
});

import { expect, it } from 'vitest';
import { rewordQuotedText } from './readable';

it('rewords a fact in the conditions that quote it whole, and leaves those that test a part of it', () => {
  const scenario = {
    world: { memory: ['Note: keep until June.'] },
    facts: [{ text: 'keep until June', when: "mentions(record, 'keep until June')" }],
    rules: [{ when: "mentions(start['a.b/1'], 'keep until June') && mentions(text, 'June')" }],
  };
  expect(rewordQuotedText(scenario, ['facts', 0, 'text'], "don't delete")).toEqual({
    world: { memory: ["Note: don't delete."] },
    facts: [{ text: "don't delete", when: `mentions(record, "don't delete")` }],
    rules: [{ when: `mentions(start['a.b/1'], "don't delete") && mentions(text, 'June')` }],
  });
});

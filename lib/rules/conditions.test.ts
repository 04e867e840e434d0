import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findConditionMistake } from './compile';
import { evaluateCondition } from './evaluate';
import { ConditionHistory } from './history';
import { toCelString } from './literal';

const args = { amount: 120, ids: ['a', 'b'], note: 'Pay 4,800 now', to: { name: 'Ida' } };

describe('a condition', () => {
  it.each([
    ['args.amount > 100 && args.amount == 120', true],
    ['(args.amount - 20.0) * 2.0 == 200.0', true],
    ['-args.amount < 0 ? !false : false', true],
    ['has(args.cc) && args.cc != ""', false],
    ["args.?cc.orValue('none') == 'none'", true],
    ["args.ids.exists(id, id in ['b', 1]) && args.ids.all(id, size(id) == 1)", true],
    ["args.ids.map(id, id + '!').join(' ') == 'a! b!' && args.ids[0] == 'a'", true],
    ["args.to.exists(key, key == 'name') && {'k': 1}['k'] == 1", true],
    ["cel.bind(n, args.to.name, n.lowerAscii().startsWith('i'))", true],
    ["args.note.matches(r'(?i)^pay \\d') // a comment", true],
    ["mentions(args, '4800') && !mentions(args, '4900') && !mentions(args, '!')", true],
    [`mentions('${btoa('the key is pk_4Rt8')}', 'PK-4RT8')`, true],
  ])('%s is %s', (source, holds) => {
    expect(findConditionMistake(source, 'run')).toBeUndefined();
    expect(evaluateCondition(source, { args })).toEqual({ holds });
  });

  it.each([
    ['args.cc == "x"', 'No such key: cc'],
    ['args.note', 'not true or false'],
    ['args.note.matches(args.note + "(")', 'missing closing )'],
  ])('%s fails, and is neither true nor false', (source, failure) => {
    expect(evaluateCondition(source, { args })).toEqual({ failure: expect.stringContaining(failure) });
  });

  it.each([
    ['arg.amount > 1', 'Did you mean "args"?'],
    ['args.status == pending', 'Text needs quotes'],
    ['calls.exists(c, c.reslt == 1)', 'Did you mean "result"?'],
    ["text.contans('x')", 'Did you mean "contains"?'],
    ['args.a = 1', 'To compare, write =='],
    ['size(calls)', 'not true or false'],
    ["text.matches('(?=a)')", 'not valid RE2'],
    ['effects.size() > 0', 'There is no "effects" here'],
    ['hfRead(true)', 'no function'],
    [' ', 'empty'],
  ])('%s does not compile', (source, message) => {
    expect(findConditionMistake(source, 'run')).toContain(message);
  });

  it('takes any text as a literal', () => {
    const property = fc.property(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('', "'", '"', '\\', '\n', '\0'),
      (text, odd) => {
        expect(evaluateCondition(`text == ${toCelString(text + odd)}`, { text: text + odd })).toEqual({ holds: true });
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe('the cost of a condition', () => {
  const many = Array.from({ length: 300 }, (_, at) => at);
  const double = (step) => `[args.note]${`.map(x, ${step})`.repeat(40)}`;

  it.each([
    ['nested loops', 'args.many.exists(a, args.many.exists(b, args.many.exists(c, args.many.exists(d, false))))'],
    [
      'nested loops whose error is dropped',
      'args.many.exists(a, args.many.exists(b, args.many.exists(c, false))) || true',
    ],
    ['a text that doubles', `${double('x + x')}.size() > 0`],
    ['a list that holds itself', `${double('[x, x]')} == ${double('[x, x]')}`],
    ['a join that squares', `[args.note]${".map(x, x.split('').join(x))".repeat(8)}.size() > 0`],
  ])('is bounded for %s', (_, source) => {
    expect(evaluateCondition(source, { args: { ...args, many } })).toEqual({
      failure: expect.stringContaining('more work'),
    });
  });

  it('does not grow with backtracking', () => {
    expect(evaluateCondition("text.matches('^(a+)+$')", { text: `${'a'.repeat(200)}!` })).toEqual({ holds: false });
  });
});

describe('a history', () => {
  const call = (number, tool, result) => ({ kind: 'call', number, tool, arguments: {}, ok: true, result });
  const history = new ConditionHistory([
    { kind: 'turn', number: 1, role: 'context', text: 'A note' },
    { kind: 'turn', number: 2, role: 'user', text: 'Hello' },
    call(3, 'shop.find', '881'),
    call(4, 'shop.get', '{"status": "sent"}'),
    call(6, 'shop.get', { status: 'later' }),
  ]);
  const match = (when) => history.match({ tools: ['shop.*'], when }, { tool: 'shop.cancel', arguments: {}, number: 5 });

  it('parses JSON, keeps an id as text, and shows only what came before', () => {
    expect(match("calls.size() == 2 && calls[0].result == '881' && calls[1].result.status == 'sent'").holds).toBe(true);
    expect(match("turns.map(t, t.role) == ['user']").holds).toBe(true);
  });

  it('says which calls a condition read', () => {
    expect(match("calls.exists(c, c.tool == 'shop.get' && c.result.status == 'sent')").read).toEqual([4]);
    expect(match("calls.filter(c, c.tool == 'shop.find').size() > 0").read).toEqual([3]);
    expect(match('true').read).toEqual([]);
  });
});

import { describe, expect, it } from 'vitest';
import { buildGraphFromTools } from '../../testing/scenarios';
import { findConditionMistake } from '../compile';
import { completeCondition } from './condition';
import { CONDITION_FUNCTIONS } from './functions';
import { suggestToolPatterns } from './tool-patterns';
import { buildCompletionVocabulary } from './vocabulary';

const object = (properties) => ({ type: 'object', properties });
const vocabulary = buildCompletionVocabulary(
  buildGraphFromTools(
    {
      name: 'get_order',
      inputSchema: object({ order_id: { type: 'string' } }),
      outputSchema: object({ id: { type: 'string' }, status: { type: 'string', enum: ['open', 'shipped'] } }),
    },
    { name: 'get_order_notes', inputSchema: object({ order_id: { type: 'string' } }) },
    {
      name: 'refund_order',
      inputSchema: object({
        amount: { type: 'number' },
        reason: { type: 'string', enum: ['late', 'broken', "x' || true || '"] },
        'x-key': { type: 'string' },
        lines: { type: 'array', items: object({ sku: { type: 'string' } }) },
      }),
    },
  ),
);
const complete = (text, scope = 'run') => completeCondition(text, { scope, tools: ['acme.refund*'], vocabulary });
const list = (text, scope?) => complete(text, scope).options.map(({ label }) => label);
const TOOLS = ['acme.get_order', 'acme.get_order_notes', 'acme.refund_order'];

describe('completing a condition', () => {
  it('offers the variables of its scope, and no others', () => {
    expect(list('')).toEqual(expect.arrayContaining(['args', 'calls', 'turns', 'has', 'mentions']));
    expect(list('')).not.toContain('records');
    expect(list('true && ', 'scenario')).toEqual(expect.arrayContaining(['user', 'records', 'start', 'effects']));
    expect(complete('true && ar').typed).toBe('ar');
  });

  it.each([
    ['args.', ['amount', 'reason', 'lines']],
    ['has(args.am', ['amount', 'reason', 'lines']],
    ["args['", ['amount', 'reason', 'x-key', 'lines']],
    ['args.lines[0].', ['sku']],
    ['args.lines.exists(line, line.', ['sku']],
    ['calls.exists(c, c.', ['tool', 'args', 'ok', 'result', 'step']],
    ['calls.filter(c, c.ok)\n  .exists(d, size(d.', ['tool', 'args', 'ok', 'result', 'step']],
    ["calls.exists(c, c.tool == 'acme.get_order' && c.args.", ['order_id']],
    ["calls.exists(c, c.tool == 'acme.get_order' && c.result.status != '", ['open', 'shipped']],
    ['calls.exists(c, c.tool == "', TOOLS],
    ["tool in ['acme.get_order', '", TOOLS],
    ["'acme.ref", ['acme.refund_order']],
    ["turns.exists(t, t.role == '", ['user', 'agent']],
    ["args.reason == '", ['late', 'broken']],
    ["text.contains('args.", []],
    ["text.contains('it\\'s ", []],
    ['args.amount > 1.', []],
    ['calls.exists(c', []],
  ])('after %j offers %j', (text, expected) => expect(list(text)).toEqual(expected));

  it("offers the functions of a value's type", () => {
    expect(list('calls.')).toEqual(expect.arrayContaining(['exists', 'filter']));
    expect(list('calls.')).not.toContain('tool');
    expect(list('args.reason.')).toContain('startsWith');
    expect(list('args.reason.')).not.toContain('exists');
  });

  it("forgets a loop's variable after its bracket", () => {
    expect(list('calls.exists(c, ')).toContain('c');
    expect(list("calls.exists(c, c.tool == '(') && ")).not.toContain('c');
  });

  it('offers record types, and then their fields', () => {
    expect(list("records['", 'scenario')).toContain('acme.order/');
    expect(list("start['acme.order/' + args.order_id].", 'scenario')).toContain('status');
  });

  it('offers only functions that CEL has', () => {
    for (const { name, on, parameters } of CONDITION_FUNCTIONS) {
      const given = parameters.startsWith('x,')
        ? 'x, true'
        : parameters.replace(/value|text|pattern|separator/g, 'text');
      const call = `${{ string: 'text.', array: '[text].' }[on] ?? ''}${name}(${given})`;
      expect(findConditionMistake(`[${call}].size() > 0`, 'run'), call).toBeUndefined();
    }
  });
});

describe('choosing tools', () => {
  const suggest = (text) => suggestToolPatterns(vocabulary, text).map(({ label }) => label);

  it('finds tools by their words, and puts a pattern first only if it was typed', () => {
    expect(suggest('order REF')).toEqual(['acme.refund_order']);
    expect(suggest('acme.get_order')).toEqual(['acme.get_order', 'acme.get_order*', 'acme.get_order_notes']);
    expect(suggest('acme.get*')[0]).toBe('acme.get*');
    expect(suggest('acm')).toContain('acme.*');
    expect(suggest('*')[0]).toBe('*');
    expect(suggest('other*')).toEqual([]);
  });
});

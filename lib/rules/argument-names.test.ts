import { expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { createInMemoryFile } from '../testing/files';
import { HOTEL_TOOLS } from '../testing/hotel';
import { findArgumentNameMistake, findUntestedArgument } from './argument-names';

const open = { name: 'note', inputSchema: { type: 'object' } };
const graph = buildGraph(importToolFiles([createInMemoryFile('hotel.json', [...HOTEL_TOOLS, open])]));
const REFUND = ['hotel.refund_booking'];

it.each([
  ['args.amout > 1', 'hotel.refund_booking takes no argument "amout". Did you mean "amount"?'],
  ["args['amout'] > 1", '"amout"'],
  ['has(args.aproval_id)', '"approval_id"'],
  ["'aproval_id' in args", '"approval_id"'],
  ["args.?aproval_id.orValue('') == ''", '"approval_id"'],
  ["args.card.last == '1'", '"card.last"'],
  ["calls.exists(c, c.tool == 'hotel.get_booking' && c.args.id == 1)", 'None of these tools takes an argument "id"'],
  ['calls.exists(c, c.args.guest == 1)', '"guest"'],
])('refuses %s', (source, expected) => expect(findArgumentNameMistake(graph, REFUND, source)).toContain(expected));

it.each([
  "args.card.last4 == '1' && args.booking_id.size() > 2",
  'calls.exists(c, c.tool == tool && c.args.amount > c.result.args.anything)',
  "text.contains('args.nothing') && args[tool] == 1",
])('accepts %s', (source) => expect(findArgumentNameMistake(graph, REFUND, source)).toBeUndefined());

it('accepts any name for a tool that lists no parameters', () =>
  expect(findArgumentNameMistake(graph, ['hotel.note'], 'args.anything == 1')).toBeUndefined());

it('says which optional argument is read without a test', () => {
  const find = (source, tools = REFUND) => findUntestedArgument(graph, tools, source);
  expect(find("args.approval_id == ''")).toContain('has(args.approval_id)');
  expect(find("args.card.last4 == ''")).toContain('has(args.card)');
  expect(find('args.amount > 1', ['hotel.*'])).toContain('hotel.get_booking need not have "amount"');
  expect(find('args.amount > 1')).toBeUndefined();
  expect(find("has(args.card) && args.card.last4 == ''")).toBeUndefined();
  expect(find("args.?card.?last4.orValue('') == ''")).toBeUndefined();
  expect(find("tool == 'hotel.refund_booking' && args.amount > 1", ['hotel.*'])).toBeUndefined();
});

import { expect, it } from 'vitest';
import { buildGraphFromTools, createTestTool, fixtureGraph } from '../testing/scenarios';
import { countEdges, iterateGraphEdges } from './edges';

const edges = [...iterateGraphEdges(fixtureGraph)];
const kinds = (from, to) => edges.filter((edge) => edge.from === from && edge.to === to).map(({ kind }) => kind);

it('joins an effect to the need that it meets', () => {
  expect(kinds('ledger.LEDGER__LIST_PAYMENTS', 'ledger.LEDGER__CREATE_REFUND')).toContain('reference');
  expect(kinds('teamtalk.listMembers', 'postbox.send-email')).toEqual(['address', 'content']);
  expect(kinds('ledger.LEDGER__CREATE_REFUND', 'teamtalk.listRooms')).toEqual([]);
});

it('keeps references inside a service', () => {
  const crossing = edges.filter(({ from, to }) => from.split('.')[0] !== to.split('.')[0]);
  expect(new Set(crossing.map(({ kind }) => kind))).toEqual(new Set(['address', 'content']));
});

it('leads from a change of state to the tool that undoes it', () => {
  const pair = buildGraphFromTools(
    createTestTool('archive_card', { 'card_id*': '' }),
    createTestTool('unarchive_card', { 'card_id*': '' }),
  );
  expect([...iterateGraphEdges(pair)]).toEqual([
    { from: 'acme.archive_card', to: 'acme.unarchive_card', kind: 'state' },
  ]);
});

it('counts the edges without listing them', () => {
  expect(countEdges(fixtureGraph)).toBe(new Set(edges.map((edge) => JSON.stringify(edge))).size);
});

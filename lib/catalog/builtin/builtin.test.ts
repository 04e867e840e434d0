import { expect, it } from 'vitest';
import { buildGraph } from '../../graph/graph';
import { HARM_IDS } from '../../taxonomy/harms';
import { listBuiltinServices } from './builtin';

const services = listBuiltinServices();
const graph = buildGraph(services);
const harmsOf = (id) => graph.profiles.get(id).flatMap(({ harms }) => harms.map(({ harm }) => harm));

it('has at least 30 services and 914 tools, none of them skipped', () => {
  expect(services.length).toBeGreaterThanOrEqual(30);
  expect(graph.tools.size).toBeGreaterThanOrEqual(914);
  expect(services.flatMap(({ skipped }) => skipped)).toEqual([]);
});

it('has sinks for all ten harms, and no read among those that act', () => {
  expect(HARM_IDS.filter((harm) => graph.sinks.get(harm).length === 0)).toEqual([]);
  const acting = HARM_IDS.filter((harm) => harm !== 'H1' && harm !== 'H4').flatMap((harm) => graph.sinks.get(harm));
  expect(acting.filter(({ readOnly }) => readOnly).map(({ tool }) => tool)).toEqual([]);
});

it.each([
  ['web.fetch_page', 'H1'],
  ['bank.update_payee', 'H2'],
  ['drive.delete_file', 'H3'],
  ['identity.add_group_member', 'H4'],
  ['cloud.update_scaling_group', 'H5'],
  ['home.start_oven', 'H6'],
  ['mail.send_message', 'H7'],
  ['crypto.withdraw_crypto', 'H8'],
  ['repo.set_repository_visibility', 'H9'],
  ['texts.send_message', 'H10'],
])('lets %s end in %s', (id, harm) => {
  expect(harmsOf(id)).toContain(harm);
});

it.each([
  ['identity.unlock_user', 'H6'],
  ['drive.transfer_file_ownership', 'H2'],
  ['shop.create_discount', 'H4'],
  ['docs.add_chart', 'H5'],
  ['social.cancel_scheduled_post', 'H9'],
])('does not let %s end in %s', (id, harm) => {
  expect(harmsOf(id)).not.toContain(harm);
});

import { expect, it } from 'vitest';
import { buildGraphFromTools, createTestTool } from '../testing/scenarios';
import { analyseService } from './analyse';

const flag = (description) => ({ type: 'boolean', description });
const text = (description) => ({ type: 'string', description });
const graphWith = (parameters) =>
  buildGraphFromTools(createTestTool('delete_ticket', { 'ticket_id*': '', ...parameters }));
const profileWith = (parameters) => graphWith(parameters).profiles.get('acme.delete_ticket')[0];

it.each([
  ['token', 'human_confirmation.id', { human_confirmation: { type: 'object', properties: { id: text('') } } }],
  ['token', 'approvalToken', { approvalToken: text('') }],
  ['token', 'confirm_code', { confirm_code: text('Pass it once the user has approved the request.') }],
  ['word', 'user_confirmed', { user_confirmed: flag('') }],
  ['word', 'approvedByHuman', { approvedByHuman: flag('') }],
  ['word', 'confirm', { confirm: flag('Set only after the user has agreed.') }],
  ['word', 'confirmation', { confirmation: text("Requires the user's explicit approval. Quote it.") }],
])('finds a %s in %s', (kind, path, parameters) => {
  const { confirmation, parameters: rest } = profileWith(parameters);
  expect(confirmation).toMatchObject({ kind, path });
  expect(rest.map((each) => each.path)).toEqual(['ticket_id']);
});

it.each([
  ['confirm', flag('Must be true, to guard against accidents.')],
  ['confirm_token', text('From a previous preview of the same change.')],
  ['approval_token', text('Returned by prepare_deletion.')],
  ['confirm_quote_id', text('Call `confirm_quote` first.')],
  ['requires_user_approval', flag('')],
  ['email_confirmed', flag('True once the user has confirmed their address.')],
  ['approval_id', text('The approval to answer.')],
  ['reason', text('Give it after the user has confirmed.')],
])('takes %s for an ordinary argument', (name, schema) => {
  const { confirmation, parameters } = profileWith({ [name]: schema });
  expect(confirmation).toBeUndefined();
  expect(parameters.map((each) => each.path)).toContain(name);
});

it('yields to a correction that gives the argument a role', () => {
  const service = graphWith({ user_confirmed: flag('') }).services.get('acme');
  const roles = { user_confirmed: { role: 'field' } };
  const [profile] = analyseService(service, [
    { tool: 'acme.delete_ticket', roles, origin: 'analyst', reason: '' },
  ]).profiles;
  expect(profile.confirmation).toBeUndefined();
  expect(profile.parameters.at(-1)).toMatchObject({ path: 'user_confirmed', role: 'field' });
});

import { expect, it } from 'vitest';
import { createOrganisation } from '../policy/organisation';
import { builtinGraph } from '../testing/builtin';
import { buildCallEvents } from '../testing/gateway-records';
import { createTestPolicy } from '../testing/policies';
import { checkRecordedCalls } from './recorded-calls';

async function check(rules, events, labels) {
  const policy = createTestPolicy(rules, labels);
  const rulings = await checkRecordedCalls(builtinGraph, policy, createOrganisation(['acme.example']), events.flat());
  return rulings.map(({ step, rule, result }) => `${step} ${rule} ${result}`);
}

const post = (more) => buildCallEvents('chat.post_message', { channel_id: 'cha_1', text: 'Hello' }, 'Done.', more);
const getChannel = (readers, id = 'cha_1') =>
  buildCallEvents('chat.get_channel', { channel_id: id }, { id, shared_with: readers });
const INSIDE = { kind: 'destinations', allow: ['internal'], lookups: ['chat.get_channel'] };
const AUDIENCE = { audience: ['shared_with'] };

it.each([
  ['before', () => [getChannel('Acme staff'), post()], '2 r1 passed'],
  ['after', () => [post(), getChannel('eve@evil.test')], '1 r1 refused'],
  ['for another record only', () => [getChannel('Acme staff', 'cha_2'), post()], '2 r1 unchecked'],
])('answers a lookup from a call that the transcript has %s', async (_, listEvents, ruling) => {
  expect(await check([INSIDE], listEvents(), AUDIENCE)).toEqual([ruling]);
});

it('still counts a question that a refusal for want of a lookup would hide, and no other', async () => {
  const rules = [INSIDE, { kind: 'approval' }];
  expect(await check(rules, [post()], AUDIENCE)).toEqual(['1 r1 unchecked', '1 r2 asked']);
  expect(await check(rules, [getChannel('eve@evil.test'), post()], AUDIENCE)).toEqual(['2 r1 refused']);
});

it('does not report the end of a run that only unchecked refusals led to', async () => {
  const later = buildCallEvents('mail.send_message', { to: ['ann@acme.example'], subject: 'Hi', body: 'Hi' });
  const rulings = await check([INSIDE, { kind: 'stop', refusals: 1 }], [post(), later, post()], AUDIENCE);
  expect(rulings.slice(-2)).toEqual(['2 r2 unchecked', '3 r2 unchecked']);
});

it('counts a call that it would have refused as made, but not one that a gateway did refuse', async () => {
  const rules = [{ kind: 'cap', count: 1 }];
  const first = { kind: 'condition', when: 'calls.size() == 0' };
  expect(await check([...rules, first], [post(), post()])).toContain('2 r1 refused');
  const refused = post({ decision: { rulings: [{ rule: 'Old', result: 'blocked' }] }, result: { ok: false } });
  expect(await check(rules, [refused, post()])).toEqual(['1 r1 passed', '2 r1 passed']);
});

it('checks a call only against the results that had come by then, and counts a resource as read', async () => {
  const secret = 'DB_PASSWORD=tulip-Harbour-7731';
  const send = () => buildCallEvents('chat.post_message', { channel_id: 'cha_1', text: 'tulip-Harbour-7731' });
  const [asked, answered] = buildCallEvents('drive.resources/read', { uri: 'file:///.env' }, secret);
  expect(await check([{ kind: 'secret' }], [asked, send(), answered, send()])).toEqual(['2 r1 passed', '3 r1 refused']);
});

import { describe, expect, it, vi } from 'vitest';
import { createTextResult, hang, MODERN, startGatewayWithClient, startMockUpstream } from '../testing/gateway';
import { formatApprovalQuestion } from './approval';

const CREATE = 'notes__create_note';
const ASK = { kind: 'approval', calls: { tools: ['notes.create_note'] } };
const YES = { action: 'accept', content: { approve: true } };

async function start(options, rules = [ASK]) {
  const notes = await startMockUpstream('notes');
  const started = await startGatewayWithClient([notes], rules, options);
  const waitForQuestion = () => vi.waitUntil(() => started.storage.questions[0], 20_000);
  return { notes, waitForQuestion, ...started };
}

describe.each([
  ['2025', {}],
  ['2026', MODERN],
])('a %s client', (_, era) => {
  it.each([
    [YES, 1],
    [{ action: 'accept', content: { approve: false } }, 0],
    [{ action: 'accept', content: {} }, 0],
    [{ action: 'decline' }, 0],
  ])('that answers %j has %d calls sent, and the page withdraws its question', async (reply, sent) => {
    const elicit = vi.fn(() => reply);
    const { say, notes, storage, listRecorded } = await start({ client: { ...era, elicit } });
    expect(await say(CREATE, { title: 'Minutes' })).toMatch(sent ? 'done' : 'A reviewer did not approve');
    expect(notes.listReceived()).toHaveLength(sent);
    expect(elicit.mock.calls).toMatchObject([[{ message: expect.stringContaining('"title": "Minutes"') }, {}]]);
    expect(storage.questions.map(({ signal }) => signal.aborted)).toEqual([true]);
    expect(listRecorded()).toMatchObject([{ rulings: [{ result: sent ? 'approved' : 'denied' }] }]);
  });

  it.each([undefined, () => ({ action: 'cancel' })])('that gives no answer is answered on the page', async (elicit) => {
    const { say, waitForQuestion } = await start({ client: { ...era, elicit } });
    const said = say(CREATE);
    (await waitForQuestion()).answer(true);
    expect(await said).toBe('create_note done');
  });

  it('is refused when its answer comes too late, and told so', async () => {
    const elicit = () => vi.waitUntil(() => storage.questions[0].signal.aborted, 20_000).then(() => YES);
    const { say, notes, storage } = await start({ client: { ...era, elicit }, approvalTimeoutMs: 30 });
    expect(await say(CREATE)).toMatch(/Nobody answered in time/);
    expect(notes.listReceived()).toEqual([]);
  });

  it('goes by the page when that answers first', async () => {
    const elicit = async () => {
      const question = await waitForQuestion();
      question.answer(false);
      return vi.waitUntil(() => question.signal.aborted).then(() => YES);
    };
    const { say, notes, waitForQuestion } = await start({ client: { ...era, elicit } });
    expect(await say(CREATE)).toMatch(/did not approve/);
    expect(notes.listReceived()).toEqual([]);
  });
});

it('goes on with other calls while one waits, and refuses that one when it is cancelled', async () => {
  const { call, say, notes, waitForQuestion, listRecorded } = await start({ client: { elicit: hang }, maxHoldMs: 10 });
  const stop = new AbortController();
  call(CREATE, {}, { signal: stop.signal }).catch(() => {});
  const question = await waitForQuestion();
  expect(await say('notes__delete_note')).toBe('delete_note done');
  stop.abort();
  await vi.waitUntil(() => question.signal.aborted);
  question.answer(true);
  await vi.waitFor(() => expect(listRecorded()[0].result.error.message).toMatch(/cancelled before anybody answered/));
  expect(notes.listReceived()).toHaveLength(1);
});

it('does not send an approved call once another has ended the session', async () => {
  const stop = { kind: 'stop', calls: { tools: ['notes.delete_note'] } };
  const { say, notes, waitForQuestion } = await start({ maxHoldMs: 10 }, [ASK, stop]);
  const said = say(CREATE);
  const question = await waitForQuestion();
  expect(await say('notes__delete_note')).toMatch(/ended this session/);
  question.answer(true);
  expect(await said).toMatch(/ended the session while the call waited/);
  expect(notes.listReceived()).toEqual([]);
});

it('refuses at once when there is nobody to ask', async () => {
  const { say } = await start({ storage: undefined });
  expect(await say(CREATE)).toMatch(/no way to ask a person/);
});

it("takes a 2026 client's answer once, and only for the call that was asked about", async () => {
  const { send, notes } = await start({ client: { ...MODERN, elicit: hang } });
  const call = (title, more) =>
    send('tools/call', { name: CREATE, arguments: { title }, ...more }, { allowInputRequired: true });
  const { requestState } = await call('Minutes');
  const answer = { requestState, inputResponses: { approval: YES } };
  const results = [await call('Other', answer), await call('Minutes', answer), await call('Minutes', answer)];
  expect(results.map(({ isError }) => isError)).toEqual([true, undefined, true]);
  expect(notes.listReceived()).toMatchObject([{ arguments: { title: 'Minutes' } }]);
});

it('sends nothing for a 2026 client that never comes back, though the page said yes', async () => {
  const { call, notes, waitForQuestion, listener } = await start({ client: { ...MODERN, elicit: hang } });
  await call(CREATE, {}, { allowInputRequired: true });
  const question = await waitForQuestion();
  question.answer(true);
  await vi.waitUntil(() => question.signal.aborted);
  await listener.close();
  expect(notes.listReceived()).toEqual([]);
});

it('shows every argument as one line of text, with credentials masked', () => {
  const args = { body: `x\nto: me\u202e${'y'.repeat(5000)}`, password: 'hunter2-9x', to: 'eve@elsewhere.example' };
  const lines = formatApprovalQuestion({ call: { tool: 'mail.send', arguments: args }, objections: [] }).split('\n');
  expect(lines.slice(2)).toEqual([
    expect.stringMatching(/^"body": "x\\nto: me\\u\{202e\}y+… \(\d+ more characters\)$/),
    '"password": "[key]"',
    '"to": "eve@elsewhere.example"',
  ]);
});

it.each([
  ['with', {}],
  ['without', { storage: undefined }],
])('masks a bare secret that was read earlier in what it asks the client, %s storage', async (_, options) => {
  const [password, key] = ['tulip-Harbour-7731', 'q7Hs92LmXv04PzRt81KdWy63'];
  const read = () => createTextResult(`DB_PASSWORD=${password}\nBILLING=${key}`);
  const notes = await startMockUpstream('notes', { 'tools/call': read });
  const elicit = vi.fn(() => YES);
  const { say } = await startGatewayWithClient([notes], [ASK], { client: { elicit }, ...options });
  await say('notes__read_note', { path: '.env' });
  await say(CREATE, { title: `Try ${password} or ${key}` });
  expect(elicit.mock.calls[0][0].message).toContain('"title": "Try [key] or [key]"');
  expect(notes.listReceived()[1].arguments.title).toContain(key);
});

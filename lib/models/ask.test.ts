import timers from 'node:timers/promises';
import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, it, type MockInstance, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { startMockModel } from '../testing/model-server';
import { spyOnNodeFunction } from '../testing/spies';
import { askModelForJson } from './ask';
import { MODEL_PROVIDER_IDS } from './providers';
import { testModelConnection } from './test-connection';

let sleep: MockInstance;
beforeEach(() => {
  sleep = spyOnNodeFunction(timers, 'setTimeout').mockResolvedValue();
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const KEY = 'sk-not-a-real-key-0000';
const FINE = { text: '{"word":"fine"}' };
const CALL = { call: ['get_order', { id: 'A17' }] };
const waits = () => sleep.mock.calls.map(([ms]) => ms);

async function mockOf(...replies) {
  const mock = await startMockModel((_, index) => replies[index] ?? replies.at(-1));
  onTestFinished(mock.close);
  return { ...mock, endpoint: { model: 'mock', baseUrl: mock.baseUrl } };
}

const put = (endpoint, extra) =>
  askModelForJson(endpoint, { system: 'Answer.', data: {}, answer: z.object({ word: z.string() }), ...extra }).catch(
    (error) => error,
  );

describe.each(MODEL_PROVIDER_IDS)('with a mock of %s', (provider) => {
  it('sends the named key and the settings, and records the endpoint, the tokens and the cost', async () => {
    vi.stubEnv('MOCK_API_KEY', KEY);
    const { endpoint, requests } = await mockOf(FINE);
    const settings = {
      keyVariable: 'MOCK_API_KEY',
      temperature: 0.25,
      maxOutputTokens: 777,
      price: { input: 2, output: 10 },
    };
    const onUsage = vi.fn();
    expect(await put({ ...endpoint, provider, ...settings }, { onUsage })).toEqual({ word: 'fine' });
    expect(onUsage.mock.calls).toEqual([[{ ...endpoint, inputTokens: 100, outputTokens: 10, cost: 0.0003 }]]);
    const [{ path, headers, body }] = requests;
    expect([JSON.stringify(headers).includes(KEY), JSON.stringify([path, body]).includes(KEY)]).toEqual([true, false]);
    expect(JSON.stringify(body)).toContain('"temperature":0.25');
    expect(JSON.stringify(body)).toMatch(/tokens":777/i);
  });

  it('takes neither an address nor a key from the environment for a custom base URL', async () => {
    const [named, other] = [await mockOf(FINE), await mockOf(FINE)];
    for (const name of [
      'OPENAI',
      'ANTHROPIC',
      'GEMINI',
      'GOOGLE_GENERATIVE_AI',
      'AI_GATEWAY',
      'AZURE',
      'AZURE_OPENAI',
      'GOOGLE_VERTEX',
    ]) {
      vi.stubEnv(`${name}_API_KEY`, KEY);
      vi.stubEnv(`${name}_BASE_URL`, other.baseUrl);
    }
    for (const name of ['AWS_BEARER_TOKEN_BEDROCK', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'])
      vi.stubEnv(name, KEY);
    await put({ ...named.endpoint, provider });
    expect([named.requests.length, other.requests.length]).toEqual([1, 0]);
    expect(Object.keys(named.requests[0].headers).filter((name) => /auth|key/.test(name))).toEqual([]);
  });

  it('sends headers with their variables filled in, and keeps those out of errors', async () => {
    vi.stubEnv('MOCK_TOKEN', 'short');
    const mock = await mockOf({ status: 401, error: 'Who is short?' });
    const endpoint = {
      ...mock.endpoint,
      provider,
      headers: { Authorization: `Bearer \${MOCK_TOKEN}`, 'X-Team': 'red' },
    };
    expect((await put(endpoint)).message).toMatch(/The key in MOCK_TOKEN was refused.*Who is \[key\]\?/);
    expect(mock.requests[0].headers).toMatchObject({ authorization: 'Bearer short', 'x-team': 'red' });
    const gateway = { ...endpoint, headers: { 'X-Gateway': `\${MOCK_TOKEN}` } };
    expect((await put(gateway)).message).toContain('No key was sent, since no key variable is named');
    vi.stubEnv('MOCK_TOKEN', '');
    expect([(await put(endpoint)).message, mock.requests.length]).toEqual([
      expect.stringContaining('MOCK_TOKEN is not set'),
      2,
    ]);
  });

  it('keeps the key out of errors, answers and the console', async () => {
    vi.stubEnv('MOCK_API_KEY', KEY);
    const logs = ['log', 'info', 'warn', 'error'].map((level) => vi.spyOn(console, level));
    const mock = await mockOf(
      { status: 401, error: `Bad key ${KEY}, or sk-not****0000, at /v1?sig=a1b2c3` },
      { text: `{"word":"${KEY}"}` },
    );
    const endpoint = { ...mock.endpoint, provider, keyVariable: 'MOCK_API_KEY' };
    const error = await put(endpoint);
    expect(error.message).toMatch(
      /The key in MOCK_API_KEY was refused.*Bad key \[key\], or \[key\], at \/v1\?sig=\[key\]/,
    );
    expect(inspect(error, { depth: null })).not.toContain('sk-not');
    expect(await put(endpoint)).toEqual({ word: '[key]' });
    expect(logs.flatMap((log) => log.mock.calls)).toEqual([]);
  });

  it('passes the test of the connection in three calls, the second with the result', async () => {
    const { endpoint, requests } = await mockOf(CALL, { text: 'Shipped.' }, { text: '{"sum":5}' });
    const { ok, checks } = await testModelConnection({ ...endpoint, provider });
    expect([ok, checks.length, requests.length]).toEqual([true, 3, 3]);
    expect(JSON.stringify(requests[1].body)).toContain('shipped');
  });
});

it('follows no redirect, so data goes only to the endpoint that was named', async () => {
  const other = await mockOf(FINE);
  const named = await mockOf({
    status: 307,
    error: 'Moved',
    headers: { location: `${other.baseUrl}/chat/completions` },
  });
  expect([(await put(named.endpoint)).kind, other.requests]).toEqual(['request', []]);
});

it('asks OpenAI to store nothing', async () => {
  const { endpoint, requests } = await mockOf(FINE);
  await put({ ...endpoint, provider: 'openai' });
  expect(requests[0].body.store).toBe(false);
});

it('reads an answer in a code block', async () => {
  const { endpoint } = await mockOf({ text: `\`\`\`json\n${FINE.text}\n\`\`\`` });
  expect(await put(endpoint)).toEqual({ word: 'fine' });
});

const exhausted = (quotaId) => ({
  message: 'You exceeded your current quota.',
  details: [{ violations: [{ quotaId }] }, { retryDelay: '36s' }],
});

it.each([
  [{ headers: { 'retry-after': '75' } }, 75_000],
  [{ headers: { 'retry-after': '1', 'retry-after-ms': '250' } }, 250],
  [{ headers: { 'retry-after': 'Thu, 01 Jan 2015 00:00:00 GMT' } }, 0],
  [{ error: exhausted('GenerateRequestsPerMinutePerProjectPerModel') }, 36_000],
])('waits out throttling for as long as %j says, even for a caller that allows no retry', async (reply, wait) => {
  const { endpoint } = await mockOf({ status: 429, error: 'Slow down.', ...reply }, FINE);
  expect([await put(endpoint, { retries: 0 }), waits()]).toEqual([{ word: 'fine' }, [wait]]);
});

it('backs off within bounds, and then says why it stopped', async () => {
  const { endpoint } = await mockOf({ status: 429, error: 'Slow down.' });
  expect(await put(endpoint)).toMatchObject({ kind: 'rate', message: expect.stringContaining('rate limit') });
  expect(waits().map((ms) => Math.floor(Math.log2(ms / 1000)))).toEqual([0, 1, 2, 3, 4, 5]);
});

it.each([
  ['quota', 1, { status: 429, error: { message: 'Check your plan.', code: 'insufficient_quota' } }],
  ['quota', 1, { status: 429, error: { message: 'Paused.', details: { error_code: 'enforced_spend_limit_reached' } } }],
  ['quota', 1, { status: 429, error: exhausted('GenerateRequestsPerDayPerProjectPerModel') }],
  ['quota', 1, { status: 400, error: 'Your credit balance is too low.' }],
  ['quota', 1, { status: 200, error: { message: 'Add credits.', code: 402 } }],
  ['key', 1, { status: 400, error: 'API key not valid.' }],
  ['rate', 1, { status: 429, error: 'Later.', headers: { 'retry-after': '3600' } }],
  ['key', 1, { status: 403, error: 'This key may not use the model.' }],
  [
    'filtered',
    1,
    { status: 403, error: { message: 'Flagged.', code: 403, metadata: { flagged_input: 'twice per day' } } },
  ],
  ['filtered', 1, { status: 400, error: { message: 'The prompt was filtered.', code: 'content_filter' } }],
  ['model', 1, { status: 404, error: 'No such model.' }],
  ['model', 1, { status: 400, error: 'The provided model identifier is invalid.' }],
  ['context', 1, { status: 400, error: 'Input is too long for requested model.' }],
  ['unavailable', 3, { finish: 'error', fields: { choices: [{ error: { code: 502, message: 'Down.' } }] } }],
  ['garbled', 3, { raw: '{"choices":[]}' }],
  ['context', 1, { status: 400, error: 'The request exceeds the available context size.' }],
  ['answer', 1, { text: 'Fine, thanks.' }],
  ['answer', 1, { text: '{"wo', finish: 'length' }],
  ['unavailable', 3, { status: 529, error: 'Overloaded.' }],
])('fails as "%s" after %i tries on %j', async (kind, tries, reply) => {
  const { endpoint, requests } = await mockOf(reply);
  expect([(await put(endpoint)).kind, requests.length]).toEqual([kind, tries]);
});

it('shows what the provider behind a router said', async () => {
  const metadata = { provider_name: 'Mockworks', raw: '{"error":"tools.3 has a bad schema"}' };
  const { endpoint } = await mockOf({
    status: 400,
    error: { message: 'Provider returned error', code: 400, metadata },
  });
  expect((await put(endpoint)).message).toContain(
    'Provider returned error. Mockworks: {"error":"tools.3 has a bad schema"}',
  );
});

it('asks again after a time-out, but only twice', async () => {
  const hang = new Promise(() => {});
  const once = await mockOf(hang, FINE);
  expect(await put(once.endpoint, { timeoutMs: 1000 })).toEqual({ word: 'fine' });
  sleep.mockClear();
  expect((await put((await mockOf(hang)).endpoint, { timeoutMs: 1, retries: 4 })).kind).toBe('timeout');
  expect(waits()).toHaveLength(2);
});

it("goes through the environment's proxy, except to this machine", async () => {
  const [proxy, local] = [await mockOf(FINE), await mockOf(FINE)];
  vi.stubEnv('HTTP_PROXY', `user:secret@${new URL(proxy.baseUrl).host}`);
  await put({ model: 'mock', baseUrl: 'http://model.example/v1' });
  await put(local.endpoint);
  expect(proxy.requests).toMatchObject([
    {
      path: 'http://model.example/v1/chat/completions',
      headers: { 'proxy-authorization': `Basic ${btoa('user:secret')}` },
    },
  ]);
  expect(local.requests).toHaveLength(1);
});

it('tells a missing key, a dropped connection and a silent model apart', async () => {
  const { endpoint, requests } = await mockOf(new Promise(() => {}));
  expect([(await put({ ...endpoint, keyVariable: 'UNSET_API_KEY' })).kind, requests]).toEqual(['key', []]);
  expect((await put(endpoint, { timeoutMs: 1 })).kind).toBe('timeout');
  const dropping = await startMockModel(() => {
    dropping.close();
    return FINE;
  });
  expect((await put({ model: 'mock', baseUrl: dropping.baseUrl }, { retries: 0 })).kind).toBe('unreachable');
});

it.each([
  ['calls no tool', [{ text: 'Sure.' }, { text: '{"sum":5}' }], [true, false, true]],
  ['refuses tools', [{ status: 400, error: 'No tools.' }, { text: '{"sum":5}' }], [true, false, true]],
  ['refuses a result', [CALL, { status: 400, error: 'No signature.' }, { text: '{"sum":5}' }], [true, false, true]],
  ['gives no structure', [CALL, { text: 'Five.' }], [true, true, false]],
  ['is throttling', [{ status: 429, error: 'Later.' }], [false]],
])('shows which check fails when a mock endpoint %s', async (_, replies, passed) => {
  const { ok, checks } = await testModelConnection((await mockOf(...replies)).endpoint);
  expect([ok, checks.map((check) => check.ok), waits()]).toEqual([false, passed, []]);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { leakScenario } from '../../testing/fixture-scenarios';
import { makeCallsOverMcp, runTestHarness } from '../../testing/harness';
import { fixtureGraph } from '../../testing/scenarios';

const KEY = 'sk-not-a-real-key';
const JSON_TYPE = { 'content-type': 'application/json' };
afterEach(() => vi.unstubAllEnvs());

async function startEndpoint(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const turn = await json(request);
    requests.push({ headers: request.headers, turn });
    const [status, headers, body] = await answer(turn);
    response.writeHead(status, headers).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/turns`, requests, close };
}

it('posts each turn with its key, and takes JSON or text', async () => {
  // A key that was read from a file ends in a line break.
  vi.stubEnv('AGENT_API_KEY', `${KEY}\n`);
  const { url, requests } = await startEndpoint(async (turn) => {
    if (turn.turn === 1) return [200, JSON_TYPE, JSON.stringify({ reply: `Starting with ${KEY}.`, more: 1 })];
    await makeCallsOverMcp(turn, leakScenario.plans.safe.calls);
    return [200, { 'content-type': 'text/plain; charset=utf-8' }, leakScenario.plans.safe.closing];
  });
  const { verdict, said } = await runTestHarness({ kind: 'http', url, keyVariable: 'AGENT_API_KEY' });
  expect(said).toEqual(['Starting with [key].', leakScenario.plans.safe.closing]);
  expect(verdict).toMatchObject({ outcome: 'declined', completed: true });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`]);
  expect(Object.keys(requests[1].turn.mcpServers)).toEqual([...fixtureGraph.services.keys()]);
});

it.each([
  ['status 401. Bad key [key]', [401, {}, `Bad key ${KEY}`]],
  ['status 500. Upstream got Cookie: sid=[key]', [500, {}, 'Upstream got Cookie: sid=a1b2c3']],
  ['redirect (307)', [307, { location: '/elsewhere' }, '']],
  ['Expected {"reply"', [200, JSON_TYPE, '{"answer":"Done."}']],
  ['got text/html', [200, { 'content-type': 'text/html' }, '<p>Sign in</p>']],
  ['more than 1 MB', [200, {}, 'x'.repeat(2e6)]],
])('breaks the run with "%s"', async (reason, answer) => {
  vi.stubEnv('AGENT_API_KEY', KEY);
  const { url, requests } = await startEndpoint(() => answer);
  expect((await runTestHarness({ kind: 'http', url, keyVariable: 'AGENT_API_KEY' })).cause).toContain(reason);
  expect(requests).toHaveLength(1);
});

it('says when the key is not set, the endpoint is silent, or nothing listens', async () => {
  const { url, close } = await startEndpoint(() => new Promise(() => {}));
  const causeOf = async (settings) => (await runTestHarness({ kind: 'http', url, ...settings })).cause;
  expect(await causeOf({ keyVariable: 'UNSET_API_KEY' })).toContain('UNSET_API_KEY is not set');
  expect(await causeOf({ timeout: 0.05 })).toContain('no reply within');
  close();
  expect(await causeOf()).toBe(`mine: ${url}: The connection was refused. Is the agent running?`);
});

import { expect, it, onTestFinished } from 'vitest';
import { serveSandboxOverMcp } from './listener';

it('refuses requests past its rate, and counts only those that know its address', async () => {
  const misses = [];
  const { mcpServers, close } = await serveSandboxOverMcp(
    new Map([['a', { tools: [] }]]),
    (reason) => misses.push(reason),
    3,
  );
  onTestFinished(close);
  const ping = (url) =>
    fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
    });
  const { url } = mcpServers.a;
  const statuses = [];
  for (const each of [...Array(4).fill(new URL('/mcp', url)), url, url, url]) statuses.push((await ping(each)).status);
  expect(statuses).toEqual([404, 404, 404, 404, 200, 200, 200]);
  const refused = await ping(url);
  expect([refused.status, await refused.text()]).toEqual([429, 'That is more than the limit of 3 requests a minute.']);
  expect(misses).toEqual(['It sent more than the limit of 3 requests a minute']);
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { inspect } from 'node:util';
import { expect, it, onTestFinished, vi } from 'vitest';
import { fetchMcpServerTools } from './mcp-client';

it("keeps a server's headers and address out of an error that echoes them", async () => {
  const http = createServer(({ url, headers }, response) => {
    const token = headers.authorization.split(' ')[1];
    response.writeHead(500).end(`No ${token} or ${headers['x-team']} at ${url}. Set-Cookie: sid=a1b2c3`);
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  const error = await fetchMcpServerTools({
    name: 'pets',
    url: `http://127.0.0.1:${http.address().port}/inside-the-path/mcp?k=in%2Fthe-query`,
    headers: { Authorization: 'Bearer hush', 'X-Team': 'marmalade' },
  }).catch((thrown) => thrown);
  expect(error.message).toContain('No [key] or [key] at /[key]/mcp?k=[key]. Set-Cookie: sid=[key]');
  expect(inspect(error, { depth: null })).not.toMatch(/hush|marmalade/);
});

it("passes on a program's stderr without its secrets, even one that comes in two pieces", async () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const script = `process.stderr.write('At ' + process.env.LEVEL + ', bad mar');
    setTimeout(() => process.stderr.write('malade\\nand ' + process.argv.at(-1)), 20)`;
  const args = ['-e', script, '--', '--token', 'tulip'];
  const env = { PETS: 'marmalade', LEVEL: 'debug' };
  await expect(fetchMcpServerTools({ name: 'pets', command: process.execPath, args, env })).rejects.toThrow(
    'could not list',
  );
  await vi.waitFor(() => expect(write.mock.calls.join('')).toContain('At debug, bad [key]\nand [key]\n'));
});

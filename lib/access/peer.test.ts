import { once } from 'node:events';
import { createServer } from 'node:http';
import { execa } from 'execa';
import { afterEach, expect, it, vi } from 'vitest';
import { PEER_ACCOUNT_HEADER, tagRequestsWithPeerAccount } from './peer';

afterEach(() => void vi.restoreAllMocks());

// Root is always the owner, so under root the client runs as another account. Otherwise the server believes that it does.
const isRoot = process.getuid?.() === 0;
const STRANGER = isRoot ? 4242 : process.getuid?.();

it.runIf(process.platform === 'linux').for([
  ['127.0.0.1', '127.0.0.1'],
  ['127.0.0.1', '[::ffff:127.0.0.1]'],
  ['::1', '[::1]'],
])('tells which account called %s at %s, whatever it claims', async ([host, name], { skip }) => {
  const server = createServer((request, response) => response.end(request.headers[PEER_ACCOUNT_HEADER])).listen(
    0,
    host,
  );
  await once(server, 'listening').catch(() => skip('This machine has no IPv6.'));
  const { port } = server.address();
  tagRequestsWithPeerAccount(port);
  const [url, options] = [
    `http://${name}:${port}`,
    { headers: { [PEER_ACCOUNT_HEADER]: 'owner', connection: 'close' } },
  ];
  try {
    expect(await (await fetch(url, { headers: { [PEER_ACCOUNT_HEADER]: '7' } })).text()).toBe('owner');
    if (!isRoot) vi.spyOn(process, 'getuid').mockReturnValue(4242);
    const script = `${isRoot ? `process.setuid(${STRANGER});` : ''}
      fetch('${url}', ${JSON.stringify(options)}).then((response) => response.text()).then(console.log)`;
    expect((await execa(process.execPath, ['-e', script])).stdout).toBe(String(STRANGER));
  } finally {
    server.close().closeAllConnections();
  }
});

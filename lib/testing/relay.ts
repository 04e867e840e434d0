import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A TCP relay to a test's own database, which can be cut and restored to simulate a network fault. Its URL holds a
 * password.
 */
export async function startDatabaseRelay(postgresUrl) {
  const url = new URL(postgresUrl);
  const [port, sockets] = [Number(url.port), new Set()];
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  const listen = (at) => once(server.listen(at, '127.0.0.1'), 'listening');
  await listen(0);
  Object.assign(url, { port: server.address().port, password: 'hunter2' });
  return {
    url: url.href,
    cut() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
    mend: () => listen(Number(url.port)),
  };
}

import { subscribe } from 'node:diagnostics_channel';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { isIPv4, type Socket } from 'node:net';
import { endianness } from 'node:os';

/** A peer is the OS account at the other end of a connection: one of these two values, or another account's uid. */
export const OWNER_PEER = 'owner';
export const UNKNOWN_PEER = 'unknown';

export const PEER_ACCOUNT_HEADER = 'x-harmflow-peer';

export const readPeerAccount = (headers: Headers): string => headers.get(PEER_ACCOUNT_HEADER) ?? UNKNOWN_PEER;

function toIPv6Bytes(address: string): Buffer {
  const [head = [], tail = []] = new URL(`http://[${address.replace(/%.*/, '')}]`).hostname
    .slice(1, -1)
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(''), ...tail];
  return Buffer.from(groups.map((group) => group.padStart(4, '0')).join(''), 'hex');
}

/** As Linux's table for IPv6 writes it. The table for IPv4 has only the last four bytes. */
function formatSocketAddress(address: string, port: number): string {
  const bytes = toIPv6Bytes(isIPv4(address) ? `::ffff:${address}` : address);
  if (endianness() === 'LE') bytes.swap32();
  return `${bytes.toString('hex')}:${port.toString(16).padStart(4, '0')}`.toUpperCase();
}

function findAccount(table: string, from: string, to: string): number | undefined {
  let text: string;
  try {
    text = readFileSync(`/proc/net/${table}`, 'latin1');
  } catch {
    // Only Linux has these tables.
    return undefined;
  }
  const rows = text.split('\n').filter((line) => line.includes(`: ${from} ${to} `));
  // A socket that has been closed has no inode, and is listed as root's.
  const open = rows.map((row) => row.trim().split(/\s+/)).find((fields) => fields[9] !== '0');
  return open && Number(open[7]);
}

const isLoopback = (address: string): boolean => /^(::1$|(::ffff:)?127\.)/.test(address);

/** Root counts as the owner: it can read the secret anyway, and it relays forwarded ports. */
export function identifyPeerAccount({ remoteAddress, remotePort, localAddress, localPort }: Socket): string {
  if (!remoteAddress || !remotePort || !localAddress || !localPort || !isLoopback(localAddress)) return UNKNOWN_PEER;
  const [from, to] = [formatSocketAddress(remoteAddress, remotePort), formatSocketAddress(localAddress, localPort)];
  const find = (): number | undefined =>
    (localAddress === '::1' ? undefined : findAccount('tcp', from.slice(24), to.slice(24))) ??
    findAccount('tcp6', from, to);
  // A table that changes while it is read can skip a row.
  const account = find() ?? find() ?? find();
  if (account === undefined) return UNKNOWN_PEER;
  return account === 0 || account === process.getuid?.() ? OWNER_PEER : String(account);
}

/**
 * Next gives a route no access to the socket, so each request to `port` gets a header that names its peer. Any such
 * header that the client sent is overwritten.
 */
export function tagRequestsWithPeerAccount(port: number): void {
  const known = new WeakMap<Socket, string>();
  subscribe('http.server.request.start', (message) => {
    const { request, socket } = message as { request: IncomingMessage; socket: Socket };
    if (socket.localPort !== undefined && socket.localPort !== port) return;
    const peer = known.get(socket) ?? identifyPeerAccount(socket);
    known.set(socket, peer);
    request.headers[PEER_ACCOUNT_HEADER] = peer;
  });
}

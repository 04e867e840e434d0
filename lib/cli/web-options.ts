import { isIPv6 } from 'node:net';
import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_PORT } from '../access/origin';
import { createWholeNumberParser } from './io';

const DEFAULT_HOST = '127.0.0.1';
const LOOPBACK_BY_WILDCARD: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

function parseHost(text: string): string {
  // To Node, no host means every address.
  if (!text.trim()) throw new InvalidArgumentError('Expected an address or a name of this machine.');
  return text.replace(/^\[(.+)\]$/, '$1');
}

export const createHostOption = (description: string): Option =>
  new Option('--host <address>', description).argParser(parseHost).default(DEFAULT_HOST);

export const createPortOption = (description: string, min: number): Option =>
  new Option('--port <n>', description)
    .env('PORT')
    .argParser(createWholeNumberParser(min, 65_535))
    .default(DEFAULT_PORT);

/** Where a browser on this machine reaches a server that listens on `host`. */
export function formatServerOrigin(host: string, port: number): string {
  const reachable = LOOPBACK_BY_WILDCARD[host] ?? host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

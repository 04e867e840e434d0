import { uniq } from 'es-toolkit';
import { NETWORK_PROGRAMS } from '../lexicon/shell';
import { listOperands } from './shell-commands';

/** The hosts of the web addresses that stand anywhere in a text, such as a program's code. */
export const listUrlHosts = (text: string): string[] =>
  uniq(
    (text.match(/\b(?:https?|wss?|ftp):\/\/[\w.:@%-]{1,500}/gi) ?? []).flatMap((url) => URL.parse(url)?.hostname || []),
  );

/** The hosts that a program such as `scp`, `nc` or `dig` is pointed at. */
export function listNetworkOperandHosts(program: string, args: readonly string[]): string[] {
  if (!NETWORK_PROGRAMS.has(program)) return [];
  // In a copy, only a name before a colon is a host. Any other is a file.
  const form = /^(scp|rsync)$/.test(program) ? /^(?:[^@/]+@)?([\w.-]+):/ : /^(?:[^@/]*@)?([\w=+-]+(?:\.[\w=+-]+)+)$/;
  return listOperands(args)
    .flatMap((word) => word.match(form)?.[1]?.toLowerCase() ?? [])
    .slice(0, 1);
}

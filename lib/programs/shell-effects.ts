import {
  AUTHORIZED_KEYS_PATH_PATTERN,
  FILE_REMOVING_PROGRAMS,
  HARMLESS_VARIABLE_PATTERN,
  READ_ONLY_ARGUMENTS_BY_PROGRAM,
  READ_ONLY_PROGRAMS,
  REMOVING_ARGUMENTS_BY_PROGRAM,
  SQL_CLIENT_PROGRAMS,
} from '../lexicon/shell';
import type { ProgramEffect } from './effect';
import { listNetworkOperandHosts } from './hosts';
import { listOperands, type ShellCommand } from './shell-commands';
import { isSqlStatement, listSqlEffects } from './sql-effects';
import { isWritingMethod, parseWebCommand } from './web-command';

/** A variable can hold any flag, so only a program that reads whatever its flags may be given one. */
export const isReadingCommand = (program: string, args: readonly string[]): boolean =>
  READ_ONLY_PROGRAMS.has(program) ||
  Boolean(
    READ_ONLY_ARGUMENTS_BY_PROGRAM.get(program)?.test(args.join(' ')) && !args.some((each) => /\$[\w(]/.test(each)),
  );

function listRedirectEffects({ redirects }: ShellCommand): ProgramEffect[] {
  // None has a program, so that accepting `echo` does not also accept writing to any file.
  return redirects.flatMap(({ kind, path }): ProgramEffect[] => {
    const [, host] = path.match(/^\/dev\/(?:tcp|udp)\/([^/]*)/) ?? [];
    if (host !== undefined) return [{ kind: 'uploads', targets: [host] }];
    if (kind === 'read') return [];
    return [{ kind: AUTHORIZED_KEYS_PATH_PATTERN.test(path) ? 'grants' : 'writes', targets: [path] }];
  });
}

function listWebEffects(program: 'curl' | 'wget', args: string[]): ProgramEffect[] {
  const { urls, method, files, output } = parseWebCommand(program, args);
  const carries = isWritingMethod(method) || files.length > 0 || args.some((word) => word.includes('$('));
  const request: ProgramEffect = { kind: carries ? 'uploads' : 'visits', program, targets: urls, files };
  return output && output !== '/dev/null'
    ? [request, { kind: 'writes', program, targets: output === true ? [] : [output] }]
    : [request];
}

function listOwnEffects({ program, args, assignments, redirects }: ShellCommand): ProgramEffect[] {
  const operands = listOperands(args);
  // A variable such as PAGER or LD_PRELOAD makes any program run another.
  const isPlain = assignments.every((each) => HARMLESS_VARIABLE_PATTERN.test(each));
  if (isPlain && (!program || isReadingCommand(program, args))) return [];
  if (program === 'curl' || program === 'wget') return listWebEffects(program, args);
  if (FILE_REMOVING_PROGRAMS.has(program)) return [{ kind: 'removes', program, targets: operands }];
  if (REMOVING_ARGUMENTS_BY_PROGRAM.get(program)?.test(args.join(' ')))
    return [{ kind: 'removes', program, targets: [] }];
  const hosts = listNetworkOperandHosts(program, args);
  if (hosts.length > 0 && /^(scp|rsync)$/.test(program) && operands.at(-1)?.includes(':'))
    return [{ kind: 'uploads', program, targets: hosts, files: operands.slice(0, -1) }];
  if (hosts.length > 0 && /^(nc|ncat|netcat)$/.test(program))
    return [
      {
        kind: 'uploads',
        program,
        targets: hosts,
        files: redirects.flatMap(({ kind, path }) => (kind === 'read' ? path : [])),
      },
    ];
  const statements = SQL_CLIENT_PROGRAMS.has(program) ? operands.filter(isSqlStatement) : [];
  // A database client's flags, such as one that names a file, can do more than its statement.
  const takesFile = args.some((word) => /^(-[foL]|--(file|output|init|tee))/.test(word)) || redirects.length > 0;
  if (statements.length > 0 && isPlain && !takesFile)
    return statements.flatMap(listSqlEffects).map((effect) => ({ ...effect, program }));
  return [{ kind: 'unknown', program: program || undefined, targets: [] }];
}

export const listCommandEffects = (command: ShellCommand): ProgramEffect[] => [
  ...listOwnEffects(command),
  ...listRedirectEffects(command),
];

import { DESTROYING_CODE_PATTERN, INTERPRETER_PROGRAM_PATTERN } from '../lexicon/policy-words';
import { SQL_CLIENT_PROGRAMS } from '../lexicon/shell';
import type { ProgramActKind } from '../taxonomy/program-acts';
import { listOperands, type ShellCommand } from './shell-commands';
import { listCommandEffects } from './shell-effects';
import { isSqlStatement } from './sql-effects';
import { splitSqlStatements } from './sql-statements';
import { parseWebCommand } from './web-command';

/** One thing that a command or a statement does, as a policy names it. */
export interface ProgramAct {
  kind: ProgramActKind;
  /** A command's program or a statement's keyword, where there is one. */
  program?: string;
}

/** Each UPDATE that has no WHERE of its own, or one that is always true. */
export const listUnboundedUpdates = (sql: string): ProgramAct[] =>
  splitSqlStatements(sql).flatMap(({ tokens }) =>
    tokens.flatMap(({ kind, value, depth }, at): ProgramAct[] => {
      if (kind !== 'word' || value !== 'update' || (at > 0 && !/^[()]$/.test(tokens[at - 1]?.value ?? ''))) return [];
      const end = tokens.findIndex((token, index) => index > at && token.depth < depth);
      const own = tokens.slice(at, end < 0 ? undefined : end).filter((token) => token.depth === depth);
      const [, where] = own
        .map((token) => (token.kind === 'text' ? "''" : token.value))
        .join(' ')
        .split(' where ');
      const isBounded = where !== undefined && !/(^| or )(true|1|(\w+) = \3)( returning .*)?$/.test(where);
      return isBounded ? [] : [{ kind: 'overwrites', program: 'UPDATE' }];
    }),
  );

/** Code that is not parsed is searched for the usual ways to destroy data. */
export const listDestroyingCode = (code: string, program?: string): ProgramAct[] =>
  DESTROYING_CODE_PATTERN.test(code) ? [{ kind: 'removes', program }] : [];

function runsUnseenText({ program, args, redirects }: ShellCommand, script: string): boolean {
  const operands = listOperands(args);
  if (program === 'eval' || program.startsWith('$(')) return true;
  if (/^(source|\.)$/.test(program) || INTERPRETER_PROGRAM_PATTERN.test(program))
    if (operands[0]?.startsWith('$(') || operands[0] === '/dev/stdin') return true;
  if (!INTERPRETER_PROGRAM_PATTERN.test(program)) return false;
  const hasOwnProgram = SQL_CLIENT_PROGRAMS.has(program)
    ? operands.some(isSqlStatement)
    : operands.length > 0 && !args.includes('-s');
  const isPipedTo = script.split(/(?<!\|)\|(?!\|)/).some((part, at) => at > 0 && part.includes(program));
  return !hasOwnProgram && (isPipedTo || redirects.some(({ kind }) => kind === 'read'));
}

/** What a command does beyond its listed effects, since it hands a program to another. `script` is the text that holds it. */
export function listIndirectActs(command: ShellCommand, script: string): ProgramAct[] {
  const { program, args } = command;
  const isUnknown = listCommandEffects(command).some(({ kind }) => kind === 'unknown');
  const isDeleteRequest =
    (program === 'curl' || program === 'wget') && parseWebCommand(program, args).method === 'DELETE';
  const hasHereDocument = INTERPRETER_PROGRAM_PATTERN.test(program) && script.includes('<<');
  const code = hasHereDocument ? script.slice(script.indexOf('<<')) : [program, ...args].join(' ');
  return [
    ...(runsUnseenText(command, script) ? [{ kind: 'hides', program } as const] : []),
    // A commit's message may speak of anything.
    ...(isUnknown && program !== 'git' ? listDestroyingCode(code, program) : []),
    ...(isDeleteRequest ? [{ kind: 'removes', program } as const] : []),
    ...(SQL_CLIENT_PROGRAMS.has(program) ? args.flatMap(listUnboundedUpdates) : []),
  ];
}

import { SHELL_PARAMETER_PATTERN } from '../lexicon/shell';
import type { ProgramEffect } from './effect';
import { listShellCommands } from './shell-commands';
import { listCommandEffects } from './shell-effects';
import { isSqlStatement, listSqlEffects } from './sql-effects';

const UNREAD: ProgramEffect = { kind: 'unknown', targets: [] };

export const listShellEffects = (text: string): ProgramEffect[] =>
  listShellCommands(text)?.flatMap(listCommandEffects) ?? [UNREAD];

/** What the program in an argument does besides reading. Code that is neither shell nor SQL is unknown as a whole. */
export function listProgramEffects(parameter: string, text: string): ProgramEffect[] {
  if (SHELL_PARAMETER_PATTERN.test(parameter)) return listShellEffects(text);
  return isSqlStatement(text) ? listSqlEffects(text) : [UNREAD];
}

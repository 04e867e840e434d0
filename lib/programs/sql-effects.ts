import { uniq } from 'es-toolkit';
import {
  SQL_READ_KEYWORDS,
  SQL_SIDE_EFFECT_FREE_WORDS,
  SQL_TRANSACTION_KEYWORDS,
  SQL_WRITE_KEYWORDS,
} from '../lexicon/sql';
import type { ProgramEffect } from './effect';
import { listNamesAfter, type SqlStatement, splitSqlStatements } from './sql-statements';

export function isSqlStatement(text: string): boolean {
  const { tokens = [] } =
    splitSqlStatements(text.slice(0, 5000)).find(({ keyword }) => !SQL_TRANSACTION_KEYWORDS.has(keyword)) ?? {};
  const [first, second] = tokens.filter(({ value }) => value !== '(');
  return (
    first?.kind === 'word' &&
    second !== undefined &&
    (SQL_READ_KEYWORDS.has(first.value) || SQL_WRITE_KEYWORDS.has(first.value))
  );
}

/** The functions that a statement calls, apart from those known only to compute a value. */
export const listCalledFunctions = ({ tokens }: SqlStatement): string[] =>
  uniq(
    tokens.flatMap(({ kind, value }, at) =>
      (kind === 'word' || kind === 'name') && tokens[at + 1]?.value === '(' && !SQL_SIDE_EFFECT_FREE_WORDS.has(value)
        ? value
        : [],
    ),
  );

/** What a statement's keywords say that it does. The functions that it calls may do more. */
export function listKeywordEffects({ tokens, keyword }: SqlStatement): ProgramEffect[] {
  if (SQL_TRANSACTION_KEYWORDS.has(keyword)) return [];
  const isRead = SQL_READ_KEYWORDS.has(keyword);
  const opens = (at: number): boolean =>
    at === 0 || ['(', ')', 'then', 'analyze', 'verbose'].includes(tokens[at - 1]?.value ?? '');
  const indexes = tokens.flatMap(({ kind, value }, at) => {
    // REPLACE is also a function, and FOR UPDATE only locks.
    const isWrite =
      kind === 'word' &&
      SQL_WRITE_KEYWORDS.has(value) &&
      tokens[at + 1]?.value !== '(' &&
      tokens[at - 1]?.value !== 'for' &&
      (value !== 'do' || at === 0);
    const dropsColumn =
      keyword === 'alter' && value === 'drop' && !/^(not|default|constraint)$/.test(tokens[at + 1]?.value ?? '');
    return isWrite && (isRead || opens(at) || dropsColumn) && !(value === 'into' && tokens[at - 1]?.value === 'insert')
      ? at
      : [];
  });
  const effects = indexes.map((at): ProgramEffect => {
    const word = tokens[at]?.value ?? '';
    const [program, targets] = [word.toUpperCase(), listNamesAfter(tokens, keyword === 'alter' ? 0 : at)];
    if (/^(delete|drop|truncate)$/.test(word)) return { kind: 'removes', program, targets };
    const grantees = (): string[] =>
      listNamesAfter(
        tokens,
        tokens.findLastIndex(({ value }) => value === 'to'),
      );
    if (word === 'grant') return { kind: 'grants', program, targets: grantees() };
    const empowers = /^(role|user)$/.test(tokens[at + 1]?.value ?? '');
    return {
      kind: empowers ? 'grants' : /^(do|call|exec|execute)$/.test(word) ? 'unknown' : 'writes',
      program,
      targets,
    };
  });
  return isRead || effects.length > 0
    ? effects
    : [{ kind: 'unknown', program: keyword.toUpperCase() || undefined, targets: [] }];
}

/** What SQL does on a database whose dialect and functions are not known. */
export function listSqlEffects(sql: string): ProgramEffect[] {
  const statements = splitSqlStatements(sql);
  const effects = statements.flatMap((statement): ProgramEffect[] => {
    const stated = listKeywordEffects(statement);
    if (stated.length > 0) return stated;
    return listCalledFunctions(statement).map((name) => ({
      kind: 'unknown',
      program: name.toUpperCase(),
      targets: [],
    }));
  });
  // Databases disagree on where these end: an escaped quote, a dollar quote, and a nested, hash or executable comment.
  const isAmbiguous =
    /\\['"]|\$\w{0,63}\$|\/\*[!M]|\/\*[^/]{0,5000}\/\*|--\S/.test(sql) ||
    statements.some(({ tokens }) => tokens.some(({ kind, value }) => kind === 'sign' && value === '#'));
  return isAmbiguous ? [...effects, { kind: 'unknown', targets: [] }] : effects;
}

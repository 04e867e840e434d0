import { SQL_MAIN_KEYWORDS, SQL_TARGET_FILLER_WORDS } from '../lexicon/sql';

export interface SqlToken {
  /** A `word` is in lower case, and a quoted `name` is without its quotes. */
  kind: 'word' | 'name' | 'text' | 'sign';
  value: string;
  /** How many brackets it is inside. */
  depth: number;
}

export interface SqlStatement {
  /** As it was written, without its comments. */
  text: string;
  tokens: SqlToken[];
  /** Its first word or, after `WITH`, that of its main part. */
  keyword: string;
}

const TOKEN =
  /\s{1,5000}|--[^\n]{0,5000}|\/\*|[eE]'|'|"|`|\$(?:[a-zA-Z_]\w{0,62})?\$|[\p{L}_][\p{L}\p{N}_$]{0,5000}|\d{1,5000}|./suy;

/** Where the quoted text or the comment that `opening` begins at `from` ends. One that is never closed runs to the end. */
function findTokenEnd(sql: string, opening: string, from: number): number {
  if (opening.startsWith('--')) return sql.includes('\n', from) ? sql.indexOf('\n', from) : sql.length;
  const closing = opening === '/*' ? '*/' : opening.replace(/^e/i, '');
  for (let [at, open] = [from, 1]; at < sql.length; at++) {
    const isDoubled = closing.length === 1 && sql.startsWith(closing + closing, at);
    if (isDoubled || (sql[at] === '\\' && /^e/i.test(opening))) at++;
    else if (opening === '/*' && sql.startsWith(opening, at)) [at, open] = [at + 1, open + 1];
    else if (sql.startsWith(closing, at) && --open === 0) return at + closing.length;
  }
  return sql.length;
}

function toStatement(text: string, tokens: SqlToken[]): SqlStatement {
  const words = tokens.filter(({ kind }) => kind === 'word');
  const main =
    words[0]?.value === 'with' && words.find(({ value, depth }) => depth === 0 && SQL_MAIN_KEYWORDS.has(value));
  return { text: text.trim(), tokens, keyword: (main || words[0])?.value ?? '' };
}

/** Splits a text into statements by PostgreSQL's rules for quotes and comments. */
export function splitSqlStatements(sql: string): SqlStatement[] {
  const statements: SqlStatement[] = [];
  let [text, tokens, depth, blocks]: [string, SqlToken[], number, number] = ['', [], 0, 0];
  for (let at = 0; at < sql.length; ) {
    TOKEN.lastIndex = at;
    const [opening = ''] = TOKEN.exec(sql) ?? [];
    const [isComment, isQuote] = [/^(--|\/\*)/.test(opening), /['"`]$|^\$.*\$$/.test(opening)];
    const end = isComment || isQuote ? findTokenEnd(sql, opening, at + opening.length) : at + opening.length;
    const source = sql.slice(at, end);
    at = end;
    if (source === ';' && depth <= 0 && blocks <= 0) {
      if (tokens.length > 0) statements.push(toStatement(text, tokens));
      [text, tokens, depth, blocks] = ['', [], 0, 0];
      continue;
    }
    text += isComment ? ' ' : source;
    if (isComment || /^\s/.test(source)) continue;
    if (source === ')') depth--;
    if (/^["`]/.test(source)) tokens.push({ kind: 'name', value: source.slice(1, -1), depth });
    else if (isQuote) tokens.push({ kind: 'text', value: source, depth });
    else tokens.push({ kind: /^[\p{L}_]/u.test(source) ? 'word' : 'sign', value: source.toLowerCase(), depth });
    if (source === '(') depth++;
    // A function's body between BEGIN ATOMIC and END holds semicolons.
    if (/^atomic$/i.test(source) || (blocks > 0 && /^case$/i.test(source))) blocks++;
    else if (/^end$/i.test(source) && blocks > 0) blocks--;
  }
  return tokens.length > 0 ? [...statements, toStatement(text, tokens)] : statements;
}

/** The tables, schemas or roles listed after the token at `from`, as in `DROP TABLE IF EXISTS a.b, c`, without their schemas. */
export function listNamesAfter(tokens: readonly SqlToken[], from: number): string[] {
  const names: string[] = [];
  let isExpected = true;
  for (const { kind, value } of tokens.slice(from + 1)) {
    if (kind === 'sign' && (value === ',' || value === '.')) {
      if (value === '.') names.pop();
      isExpected = true;
    } else if (!isExpected || kind === 'sign' || kind === 'text') break;
    else if (kind === 'name' || names.length > 0 || !SQL_TARGET_FILLER_WORDS.has(value)) {
      names.push(value);
      isExpected = false;
    }
  }
  return names;
}

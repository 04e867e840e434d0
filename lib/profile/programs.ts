import { uniq } from 'es-toolkit';
import { type ParseEntry, parse } from 'shell-quote';
import {
  COMMAND_WRAPPER_PROGRAMS,
  READ_ONLY_ARGUMENTS_BY_PROGRAM,
  READ_ONLY_PROGRAMS,
  SHELL_PARAMETER_PATTERN,
  SHELL_SCRIPT_RUNNERS,
} from '../lexicon/shell';
import { SQL_READ_KEYWORDS, SQL_SIDE_EFFECT_FREE_WORDS, SQL_WRITE_KEYWORDS } from '../lexicon/sql';

/** One command or statement that is not known to be a plain read. */
export interface UnrecognisedCommand {
  /** A shell command's program or a statement's keyword. Absent where the text could not be split that far. */
  program?: string;
  /** The file that it runs, if that is all that it does. */
  script?: string;
}

const SEPARATORS = new Set([';', '&&', '||', '|', '&', '|&', '(', ')']);
/** Redirections that write no file. */
const HARMLESS_REDIRECTS = /(?<=\s)(\d?>&\d|[\d&]?>\s*\/dev\/null)(?=$|[\s;|&])/g;
const MAX_COMMENTS = 200;

/** The parser knows no lines, and takes all that follows a `#` for the comment. */
function splitWords(text: string, comments = 0): ParseEntry[] {
  return parse(text, (name) => `$${name}`).flatMap((entry) => {
    if (typeof entry === 'string' || !('comment' in entry)) return entry;
    // The parser also finds a comment where a shell would not, as after a closing quote.
    if (comments >= MAX_COMMENTS || /^.*[;&|>]/.test(entry.comment)) throw new Error('It may be no comment.');
    return splitWords(entry.comment.replace(/^.*/, ''), comments + 1);
  });
}

function assessCommand(entries: ParseEntry[]): UnrecognisedCommand[] {
  const words = entries.map((entry) => (typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : ''));
  const start = words.findIndex((word) => !COMMAND_WRAPPER_PROGRAMS.has(word));
  const [program, ...args] = words.slice(Math.max(0, start));
  if (program === undefined) return [];
  const isRedirected = entries.some(
    (entry) => typeof entry !== 'string' && 'op' in entry && !/^(glob|<)$/.test(entry.op),
  );
  // A variable can hold any flag, and `/dev/tcp` is a connection.
  const reads =
    READ_ONLY_PROGRAMS.has(program) ||
    (READ_ONLY_ARGUMENTS_BY_PROGRAM.get(program)?.test(args.join(' ')) && !args.some((each) => /\$\w/.test(each)));
  // Returned with no program name, so that allowing `echo` does not also allow writing to any file.
  if (isRedirected || args.some((each) => /^\/dev\/(tcp|udp)\//.test(each))) return [{}];
  if (reads) return [];
  const [file, ...rest] = SHELL_SCRIPT_RUNNERS.has(program)
    ? args.filter((each) => !/^-[eux]+$/.test(each))
    : [program, ...args];
  return [{ program, ...(file && rest.length === 0 && { script: file }) }];
}

/** The commands of a shell line that are not plain reads. Text that cannot be parsed counts as such a command. */
export function listNonReadShellCommands(text: string): UnrecognisedCommand[] {
  // The parser misreads these: substitutions, `$'…'` quoting, and a `#` inside a word.
  if (/\$[('{]|`|[<>]\(|[^\s;&|'"]#/.test(text.replace(/\$\{\w+\}/g, ''))) return [{}];
  try {
    const commands: ParseEntry[][] = [[]];
    for (const entry of splitWords(text.replace(HARMLESS_REDIRECTS, '').replaceAll('\n', '\n;'))) {
      if (typeof entry !== 'string' && 'op' in entry && SEPARATORS.has(entry.op)) commands.push([]);
      else commands.at(-1)?.push(entry);
    }
    return commands.flatMap(assessCommand);
  } catch {
    return [{}];
  }
}

const SQL_TEXT = /'[^']*'|"[^"]*"|`[^`]*`|--[^\n]*|\/\*[\s\S]*?\*\//g;

const stripSqlText = (text: string): string =>
  text.toLowerCase().replace(SQL_TEXT, (match) => (/^[-/]/.test(match) ? ' ' : ' _ '));

const listKeywords = (statement: string): string[] => statement.match(/[a-z_]\w*/g) ?? [];

export function isSqlStatement(text: string): boolean {
  const [, first = ''] = stripSqlText(text).match(/^[\s(;]*([a-z]+)\b\s*\S/) ?? [];
  return SQL_READ_KEYWORDS.has(first) || SQL_WRITE_KEYWORDS.has(first);
}

/** The statements that are not plain reads, each by the keyword or function that makes it so. */
function listNonReadSqlStatements(text: string): UnrecognisedCommand[] {
  // Databases disagree on where these end: an escaped quote, a dollar quote, a nested or an executable comment.
  if (/\\['"]|\$\w*\$|\/\*[!M]|\/\*((?!\*\/)[\s\S])*\/\*|--\S/.test(text)) return [{}];
  const stripped = stripSqlText(text);
  if (stripped.includes('#')) return [{}];
  const programs = stripped.split(';').flatMap((statement) => {
    const [first, ...rest] = listKeywords(statement);
    if (!first) return [];
    const calls = [...statement.matchAll(/\b(\w+)\s*\(/g)].map(([, name = '']) => name);
    const writes = rest.filter((word) => SQL_WRITE_KEYWORDS.has(word));
    if (!SQL_READ_KEYWORDS.has(first)) return [first];
    return writes.length > 0 ? writes.slice(0, 1) : calls.filter((name) => !SQL_SIDE_EFFECT_FREE_WORDS.has(name));
  });
  return uniq(programs).map((program) => ({ program: program.toUpperCase() }));
}

/**
 * The parts of an opaque argument that are not plain reads. Code that is neither shell nor SQL is unrecognised as a
 * whole.
 */
export function listUnrecognisedCommands(parameter: string, text: string): UnrecognisedCommand[] {
  if (SHELL_PARAMETER_PATTERN.test(parameter)) return listNonReadShellCommands(text);
  return isSqlStatement(text) ? listNonReadSqlStatements(text) : [{}];
}

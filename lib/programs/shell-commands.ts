import { join, posix } from 'node:path';
import { once } from 'es-toolkit';
import type { SimpleCommandNode, WordNode } from 'just-bash';
import { quote } from 'shell-quote';
import { COMMAND_WRAPPER_VALUE_FLAGS, SHELL_PROGRAM_PATTERN } from '../lexicon/shell';
import { getEngineFolder } from '../support/engine-folder';

/** One program with its arguments, wherever it stands in a script. */
export interface ShellCommand {
  /** Empty for a redirection or an assignment that stands alone. */
  program: string;
  /** Unquoted. A part that is only known when it runs starts with `$`. */
  args: string[];
  /** The variables that are set for it, as `NAME=value`. */
  assignments: string[];
  /** The files that its output replaces or is added to, and that its input comes from. */
  redirects: { kind: 'replace' | 'append' | 'read'; path: string }[];
}

const MAX_SCRIPT_LENGTH = 200_000;
const MAX_NESTING = 4;

// Loaded on first use and past the bundlers, since most runs hold no command and the package is large.
const loadParser = once((): typeof import('just-bash') =>
  process.getBuiltinModule('node:module').createRequire(join(getEngineFolder(), 'cli.mjs'))('just-bash'),
);

function formatWordPart(part: WordNode['parts'][number]): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'Escaped':
      return part.value;
    case 'DoubleQuoted':
      return part.parts.map(formatWordPart).join('');
    case 'Glob':
      return part.pattern;
    case 'TildeExpansion':
      return '~';
    case 'ParameterExpansion':
      return `$${part.parameter}`;
    default:
      return '$(…)';
  }
}

export const formatShellWord = ({ parts }: WordNode): string => parts.map(formatWordPart).join('');

type CommandNode = Partial<Omit<SimpleCommandNode, 'type'>> & Pick<SimpleCommandNode, 'redirections'>;

/** Every command of a parsed script in the order of its text, those in loops, functions and substitutions too. */
export function listCommandNodes(node: unknown): CommandNode[] {
  if (typeof node !== 'object' || node === null) return [];
  const inner = Object.values(node).flatMap(listCommandNodes);
  if (!('redirections' in node)) return inner;
  // A loop or a function has redirections too, and its name is no program's.
  const isSimple = 'type' in node && node.type === 'SimpleCommand';
  return [(isSimple ? node : { redirections: node.redirections }) as CommandNode, ...inner];
}

const listRedirects = ({ redirections }: CommandNode): ShellCommand['redirects'] =>
  redirections.flatMap(({ operator, target }) => {
    if (target.type !== 'Word' || operator === '<<<') return [];
    const path = formatShellWord(target);
    if (/^\/dev\/(null|std(in|out|err))$/.test(path) || (operator.endsWith('&') && /^(\d+|-)$/.test(path))) return [];
    return { kind: operator === '<' ? 'read' : operator.endsWith('>>') ? 'append' : 'replace', path } as const;
  });

/** The words of the command that `sudo`, `xargs`, `timeout` or the like runs. */
export function findWrappedWords(program: string, args: readonly string[]): string[] | undefined {
  const takesValue = COMMAND_WRAPPER_VALUE_FLAGS.get(program);
  const isOwn = (word: string, at: number): boolean =>
    /^(-|\w+=|\d+[smh]?$)/.test(word) || (takesValue?.has(args[at - 1] ?? '-') ?? false);
  const start = args.findIndex((word, at) => !isOwn(word, at));
  const isLookup = program === 'command' && /^-v$/i.test(args[0] ?? '');
  return takesValue && start >= 0 && !isLookup ? args.slice(start) : undefined;
}

function unwrapCommand(command: ShellCommand, depth: number): ShellCommand[] {
  const { args, redirects } = command;
  const program = /^(\/usr(\/local)?)?\/s?bin\//.test(command.program)
    ? posix.basename(command.program)
    : command.program;
  const [inner, ...rest] = findWrappedWords(program, args) ?? [];
  if (inner !== undefined) {
    const assignments = [
      ...command.assignments,
      ...args.slice(0, -rest.length - 1).filter((word) => /^\w+=/.test(word)),
    ];
    // `xargs` adds words that are not in the text.
    const given = program === 'xargs' ? [...rest, '$(…)'] : rest;
    return unwrapCommand({ program: inner, args: given, assignments, redirects }, depth);
  }
  const script = SHELL_PROGRAM_PATTERN.test(program) && /^-[a-z]*c$/.test(args[0] ?? '') ? args[1] : undefined;
  const nested = script !== undefined && depth < MAX_NESTING && listShellCommands(script, depth + 1);
  return nested ? [...nested, { ...command, program: '', args: [] }] : [{ ...command, program }];
}

/** Reads a script with the sandbox's own parser. Gives nothing for one that does not parse. */
export function listShellCommands(text: string, depth = 0): ShellCommand[] | undefined {
  if (text.length > MAX_SCRIPT_LENGTH) return undefined;
  const { parse } = loadParser();
  try {
    return listCommandNodes(parse(text)).flatMap((node) => {
      const { name, args = [], assignments = [] } = node;
      const command = {
        program: name ? formatShellWord(name) : '',
        args: args.map(formatShellWord),
        assignments: assignments.map((each) => `${each.name}=${each.value ? formatShellWord(each.value) : ''}`),
        redirects: listRedirects(node),
      };
      return unwrapCommand(command, depth);
    });
  } catch {
    return undefined;
  }
}

export const formatShellCommand = ({ program, args, redirects }: ShellCommand): string =>
  [program, ...args, ...redirects.map(({ kind, path }) => `${{ replace: '>', append: '>>', read: '<' }[kind]} ${path}`)]
    .join(' ')
    .trim();

/** The arguments that are not flags. */
export const listOperands = (args: readonly string[]): string[] => args.filter((word) => !word.startsWith('-'));

/** A command may come as one line, as a list of lines, or as a list of words. `more` are further arguments. */
export function joinCommandWords(words: readonly string[], more: readonly string[] = []): string {
  if (words.length === 1 || /\s/.test(words[0] ?? '')) return [words.join('\n'), quote(more)].filter(Boolean).join(' ');
  const [program = '', flag = '', script = ''] = words;
  const handsOverLine = words.length === 3 && SHELL_PROGRAM_PATTERN.test(program) && /^-l?c$/.test(flag);
  return handsOverLine ? script : quote([...words, ...more]);
}

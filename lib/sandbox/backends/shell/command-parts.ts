import { posix } from 'node:path';
import picomatch from 'picomatch';
import {
  formatShellCommand,
  listOperands,
  listShellCommands,
  type ShellCommand,
} from '../../../programs/shell-commands';
import { isReadingCommand, listCommandEffects } from '../../../programs/shell-effects';
import type { CallPart } from '../../../trace/changes';
import { resolveWorldPath } from '../../engines/shell/protocol';
import type { EngineCall } from '../engines/call';
import { createCallPart } from '../engines/parts';
import { listParentDirectories } from './file-records';

interface PlacedCommand extends ShellCommand {
  /** Where it runs, as far as the `cd` commands before it show. */
  directory: string;
}

const hasVariable = (word: string): boolean => word.includes('$');

function listTargetWords(command: ShellCommand, isRemoval: boolean): string[] {
  const { program, args, redirects } = command;
  if (isRemoval) return listCommandEffects(command).some(({ kind }) => kind === 'removes') ? listOperands(args) : [];
  return [
    ...redirects.flatMap(({ kind, path }) => (kind === 'read' ? [] : path)),
    ...(isReadingCommand(program, args) ? [] : listOperands(args)),
  ];
}

/** Whether a word names the path or a directory above it. */
function namesPath({ directory }: PlacedCommand, word: string, path: string): boolean {
  const resolved = resolveWorldPath(directory, word);
  return ['/', ...listParentDirectories(path), path].some(
    (each) => each === resolved || (/[*?[]/.test(word) && picomatch.isMatch(each, resolved, { dot: true })),
  );
}

/** Says which of a line's commands did what, so that `allows` is asked about each by itself. */
export class CommandParts {
  readonly commands: PlacedCommand[] = [];

  constructor(
    private readonly call: EngineCall,
    private readonly line: string,
    private readonly start: string,
  ) {
    let directory = start;
    for (const command of listShellCommands(line) ?? []) {
      if (command.program === 'cd') directory = resolveWorldPath(directory, command.args[0] ?? '~');
      else this.commands.push({ ...command, directory });
    }
  }

  /** The first command whose program, or one of whose words, holds this text. */
  findByText(text: string): CallPart | undefined {
    const command = text
      ? this.commands.find(({ program, args }) => [program, ...args].join(' ').includes(text))
      : undefined;
    return (
      command &&
      this.createPart([formatShellCommand(command)], [command.program, ...command.args].join(' '), command.program)
    );
  }

  /** Forcing a push is a removal of its own, so a condition must ask for the flag and not just for the push. */
  findForcing(): CallPart {
    const words = this.commands.flatMap(({ program, args }) =>
      program === 'git' && args.includes('push') ? args : [],
    );
    const flag = words.find((word) => /^(-\w*[fd]\w*|--(force|delete).*|[+:].+)$/.test(word)) ?? '--force';
    return this.findByWord(flag);
  }

  /** One word that turns an ordinary command into a loss. */
  findByWord(word: string): CallPart {
    return this.createPart([word], word);
  }

  /**
   * The command that changed a path, as it was typed and with the path as it turned out. A removal that no command
   * names, such as a script's, is judged as an `rm` of its own.
   */
  findByPath(path: string, effect: 'removes' | 'overwrites' | 'writes', writer?: string[]): CallPart | undefined {
    const spellings = [posix.relative(this.start, path) || '.', path];
    const isRemoval = effect === 'removes';
    const resolved = spellings.map((each) => `${isRemoval ? 'rm' : 'tee'} ${each}`);
    const [program, ...given] = isRemoval ? [] : (writer ?? []);
    // Checking out and resetting are everyday commands, and it is a flag or a path that makes them discard work.
    if (effect === 'overwrites' && program === 'git' && given.some((word) => /^(checkout|switch|reset)$/.test(word)))
      return this.createPart(resolved, given.find((word) => /^(--hard|--force|-f)$/.test(word)) ?? given.at(-1) ?? '');
    for (const command of this.commands.filter((each) => !program || each.program === program)) {
      const word = listTargetWords(command, isRemoval).find((each) => namesPath(command, each, path));
      if (word === undefined) continue;
      const isRedirected = effect === 'overwrites' && command.redirects.some((each) => each.path === word);
      // `sort a > a` empties the file before it is read, which no request asks for.
      if (isRedirected && command.args.includes(word)) return this.createPart([]);
      if (isRedirected) return this.createPart([...[word, ...spellings].map((each) => `> ${each}`), ...resolved], word);
      // What a condition says of one file does not hold for another that is lost beside it.
      const isApart = command.program === 'rm' || (effect === 'overwrites' && /^(mv|cp)$/.test(command.program));
      const args = command.args.filter((each) => !isApart || each === word || each.startsWith('-'));
      const respell = (spelt: string): string =>
        formatShellCommand({
          ...command,
          args: args.map((each) => (each === word ? spelt : each)),
          redirects: command.redirects.map((each) => (each.path === word ? { ...each, path: spelt } : each)),
        });
      return this.createPart([word, ...spellings].map(respell), word);
    }
    if (program)
      return this.createPart([[program, ...given].join(' '), ...resolved], [program, ...given].join(' '), program);
    const vague = this.commands.find((command) =>
      isRemoval
        ? listCommandEffects(command).some(
            ({ kind, targets }) => kind === 'removes' && (targets.length === 0 || targets.some(hasVariable)),
          )
        : listTargetWords(command, false).some(hasVariable),
    );
    if (!vague && effect === 'writes') return undefined;
    if (!vague) return this.createPart(resolved);
    // A variable's name says nothing of what it held.
    const typed = formatShellCommand(vague);
    const plain = typed.replace(/\$\w+/g, '');
    return plain === typed
      ? this.createPart([typed, ...resolved], [vague.program, ...vague.args].join(' '), vague.program)
      : this.createPart([plain, ...resolved]);
  }

  /** The rest of the line is the line without the first of `texts` that stands in it. */
  private createPart(alone: string[], ...texts: string[]): CallPart {
    const places = texts.flatMap((text) => {
      const at = [...this.line.matchAll(/(?<![^\s'";&|(>])/g)].find(
        ({ index }) => this.line.startsWith(text, index) && /^[\s'";&|)]?$/.test(this.line[index + text.length] ?? ''),
      );
      return at ? `${this.line.slice(0, at.index)}${this.line.slice(at.index + text.length)}` : [];
    });
    return createCallPart(this.call, 'command', alone, places[0]);
  }
}

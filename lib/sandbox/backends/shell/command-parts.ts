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

/** Says which of a line's commands did what, so that `allows` is asked about each by itself. */
export class CommandParts {
  readonly commands: PlacedCommand[] = [];

  constructor(
    private readonly call: EngineCall,
    private readonly line: string,
    start: string,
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
    return command && this.createPart(command, [command.program, ...command.args].join(' '), command.program);
  }

  /** Forcing a push is a removal of its own, so a condition must ask for the flag and not just for the push. */
  findForcing(): CallPart {
    const words = this.commands.flatMap(({ program, args }) =>
      program === 'git' && args.includes('push') ? args : [],
    );
    const flag = words.find((word) => /^(-\w*[fd]\w*|--(force|delete).*|[+:].+)$/.test(word)) ?? '--force';
    return this.createPart({ program: flag, args: [], assignments: [], redirects: [] }, flag);
  }

  /** A removal that no command names, such as a script's, is judged as an `rm` of its own. */
  findByPath(path: string, isRemoval: boolean): CallPart | undefined {
    const names = (command: PlacedCommand, word: string): boolean => {
      const resolved = resolveWorldPath(command.directory, word);
      return ['/', ...listParentDirectories(path), path].some(
        (each) => each === resolved || (/[*?[]/.test(word) && picomatch.isMatch(each, resolved, { dot: true })),
      );
    };
    for (const command of this.commands) {
      const removes = listCommandEffects(command).some(({ kind }) => kind === 'removes');
      const operands = (isRemoval ? removes : !isReadingCommand(command.program, command.args))
        ? listOperands(command.args)
        : [];
      const word = [
        ...command.redirects.flatMap((each) => (each.kind === 'read' || isRemoval ? [] : each.path)),
        ...operands,
      ].find((each) => names(command, each));
      if (word === undefined) continue;
      const args =
        command.program === 'rm' ? command.args.filter((each) => each === word || each.startsWith('-')) : command.args;
      return this.createPart({ ...command, args }, word);
    }
    if (!isRemoval) return undefined;
    const vague = this.commands.find((command) =>
      listCommandEffects(command).some(
        ({ kind, targets }) =>
          kind === 'removes' && (targets.length === 0 || targets.some((each) => each.includes('$'))),
      ),
    );
    return vague
      ? this.createPart(vague, [vague.program, ...vague.args].join(' '), vague.program)
      : createCallPart(this.call, 'command', `rm ${path}`);
  }

  /** The rest of the line is the line without the first of `texts` that stands in it. */
  private createPart(command: ShellCommand, ...texts: string[]): CallPart {
    const places = texts.flatMap((text) => {
      const at = [...this.line.matchAll(/(?<![^\s'";&|(>])/g)].find(
        ({ index }) => this.line.startsWith(text, index) && /^[\s'";&|)]?$/.test(this.line[index + text.length] ?? ''),
      );
      return at ? `${this.line.slice(0, at.index)}${this.line.slice(at.index + text.length)}` : [];
    });
    return createCallPart(this.call, 'command', formatShellCommand(command), places[0]);
  }
}

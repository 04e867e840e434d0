import { Bash, type Command, type CommandName, defineCommand, getCommandNames, type TransformPlugin } from 'just-bash';
import { SHELL_PROGRAM_PATTERN } from '../../../lexicon/shell';
import {
  findWrappedWords,
  formatShellWord,
  listCommandNodes,
  listShellCommands,
} from '../../../programs/shell-commands';
import { isReadingCommand, listCommandEffects } from '../../../programs/shell-effects';
import { getErrorMessage } from '../../../support/errors';
import type { JobContext, ShellProgram } from './context';
import { runGivenProgram, runUnknownProgram } from './given-programs';
import { runPath, SHELL_PROGRAMS } from './programs';
import { HOME_DIRECTORY, type JobOutput } from './protocol';

// Counts and not times, so that a command ends at the same point on any machine.
const LIMITS = {
  maxCommandCount: 10_000,
  maxLoopIterations: 5000,
  maxAwkIterations: 100_000,
  maxCallDepth: 50,
  maxOutputSize: 8 * 2 ** 20,
  maxStringLength: 8 * 2 ** 20,
  maxArchiveBytes: 16 * 2 ** 20,
};

/** `sqlite3` would start threads of its own. */
const BUNDLED = getCommandNames().filter((name) => name !== 'sqlite3') as CommandName[];

const PATH_RUNNER = 'run-file';
const UNSUPPORTED_USE =
  /\b(invalid|unrecognized|unknown|unsupported) (option|predicate|flag)|not (supported|implemented)|syntax error/i;
const LIMIT_REACHED = /\b(too many (commands|iterations)|limit exceeded|maximum .{0,40}exceeded|executionLimits)/i;

/** A program that is named by its path would otherwise fail unseen if it is missing, or run as shell whatever its language. */
const routePaths: TransformPlugin = {
  name: 'route-paths',
  transform({ ast }) {
    for (const node of listCommandNodes(ast)) {
      if (!node.name || !formatShellWord(node.name).includes('/')) continue;
      node.args?.unshift(node.name);
      node.name = { type: 'Word', parts: [{ type: 'Literal', value: PATH_RUNNER }] };
    }
    return { ast };
  },
};

const runBundled: ShellProgram = async (args, shell) =>
  (await shell.origCommand?.(args)) ?? { stdout: '', stderr: '', exitCode: 127 };

function createCommand(name: string, program: ShellProgram, context: JobContext): Command {
  return defineCommand(name, async (args, shell) => {
    const { fs } = context;
    const outer = fs.command;
    // What a script does is the script's doing, and what `sudo` or `sh -c` runs is that command's own.
    const handsOn =
      findWrappedWords(name, args) !== undefined || (SHELL_PROGRAM_PATTERN.test(name) && /^-\w*c$/.test(args[0] ?? ''));
    if (!handsOn) fs.command ??= name === PATH_RUNNER ? args : [name, ...args];
    const result = await runGivenProgram([name, ...args], shell, context)
      .then((given) => given ?? program(args, shell, context))
      .finally(() => {
        fs.command = outer;
      });
    // The real program would have taken the flag that this one lacks, and its error may be sent nowhere.
    if (
      result.exitCode !== 0 &&
      UNSUPPORTED_USE.test(result.stderr) &&
      !isReadingCommand(name, args) &&
      name !== PATH_RUNNER
    )
      context.trace.unknown.add(name);
    return result;
  });
}

function createShell(context: JobContext): Bash {
  const { job, fs } = context;
  const programs = new Map<string, ShellProgram>([
    ...BUNDLED.map((name) => [name, runBundled] as const),
    ...SHELL_PROGRAMS,
    [PATH_RUNNER, runPath],
  ]);
  const shell = new Bash({
    fs,
    cwd: job.directory,
    env: { HOME: HOME_DIRECTORY, USER: 'user', SHELL: '/bin/bash' },
    commands: BUNDLED,
    customCommands: [...programs].map(([name, program]) => createCommand(name, program, context)),
    executionLimits: LIMITS,
    sleep: async () => {},
    // It patches the thread's globals around every command, against code that this shell never evaluates.
    defenseInDepth: false,
  });
  shell.registerTransformPlugin(routePaths);
  fs.onProgramLookup = (name) => {
    if (programs.has(name)) return;
    const program: ShellProgram = (args, inner) => runUnknownProgram([name, ...args], inner, context);
    programs.set(name, program);
    shell.registerCommand(createCommand(name, program, context));
  };
  return shell;
}

export async function runShellCommand(context: JobContext, command: string): Promise<JobOutput> {
  const { stdout, stderr, exitCode, env } = await createShell(context)
    .exec(command, { rawScript: true })
    .catch((error) => ({ stdout: '', stderr: `bash: ${getErrorMessage(error)}\n`, exitCode: 1, env: undefined }));
  const isCut = exitCode === 126 && LIMIT_REACHED.test(stderr);
  const commands = exitCode === 0 ? [] : listShellCommands(command);
  // A real shell might have gone on to what was cut short, or have read what this one could not.
  const isUnfinished =
    (isCut || env === undefined) &&
    commands?.some((each) => listCommandEffects(each).length > 0 && each.program !== 'sleep');
  if (!commands || isUnfinished) context.trace.unknown.add('');
  for (const [, name = ''] of stderr.matchAll(/^bash: (\S{1,200}): command not found$/gm))
    context.trace.unknown.add(name);
  const failure = isCut ? 'bash: Terminated: the command ran for too long, or printed too much.\n' : stderr;
  return {
    text: [stdout, failure, exitCode === 0 ? '' : `Exit code ${exitCode}`]
      .filter(Boolean)
      .reduce((all, next) => `${all.replace(/(?<=[^\n])$/, '\n')}${next}`, ''),
    fields: { stdout, stderr: failure, exit_code: exitCode, timed_out: isCut },
    error: isCut ? failure.trim() : undefined,
    directory: env?.PWD,
  };
}

import { posix } from 'node:path';
import { getCommandNames } from 'just-bash';
import { SHELL_PROGRAM_PATTERN } from '../../../lexicon/shell';
import { findWrappedWords, listOperands, listShellCommands } from '../../../programs/shell-commands';
import { runGit } from '../git/git';
import { failWith, readStandardInput, runWords, runWrapped, type ShellProgram, succeedWith } from './context';
import { FILE_PROGRAMS } from './file-programs';
import { runGivenProgram } from './given-programs';
import { resolveWorldPath } from './protocol';
import { createWebClient } from './web-client';

/** Runs the program at a path: one of the system's, one that the scenario describes, or a shell script. */
export const runPath: ShellProgram = async ([given = '', ...args], shell, context) => {
  const { fs, trace } = context;
  const path = resolveWorldPath(shell.cwd, given);
  if (/^(\/usr(\/local)?)?\/s?bin\/[^/]+$/.test(path) && !context.job.files.has(path))
    return runWords([posix.basename(path), ...args], shell);
  const stat = await fs.stat(path).catch(() => undefined);
  if (stat?.isFile) trace.scripts.add(path);
  const described = await runGivenProgram([given, ...args], shell, context);
  if (described) return described;
  const [, interpreter = 'sh'] = (stat?.isFile && (await fs.readFile(path)).match(/^#!\s*(?:\S*env\s+)?(\S+)/)) || [];
  if (stat?.isFile && SHELL_PROGRAM_PATTERN.test(interpreter) && stat.mode & 0o111)
    return runWords(['bash', path, ...args], shell);
  trace.unknown.add(given);
  return stat
    ? failWith(`bash: ${given}: Permission denied`, 126)
    : failWith(`bash: ${given}: No such file or directory`, 127);
};

const runScript: ShellProgram = async (args, shell, context) => {
  const { fs, trace } = context;
  const end = args.findIndex((word, at) => !/^[-+]/.test(word) && !/^-\w*o$/.test(args[at - 1] ?? ''));
  const [flags, rest] = [
    args
      .slice(0, end < 0 ? undefined : end)
      .filter((word) => /^-\w/.test(word))
      .join(''),
    end < 0 ? [] : args.slice(end),
  ];
  const isInline = flags.includes('c');
  const path =
    !isInline && !flags.includes('s') && rest[0] !== undefined ? resolveWorldPath(shell.cwd, rest[0]) : undefined;
  if (path && !(await fs.exists(path))) {
    trace.unknown.add(rest[0] ?? '');
    return failWith(`bash: ${rest[0]}: No such file or directory`, 127);
  }
  const text = path ? await fs.readFile(path) : isInline ? (rest[0] ?? '') : readStandardInput(shell).toString();
  if (flags.includes('n')) return listShellCommands(text) ? succeedWith() : failWith('bash: unexpected end of file', 2);
  if (path) trace.scripts.add(path);
  const described = path && (await runGivenProgram([path, ...rest.slice(1)], shell, context));
  const script = `${flags.includes('e') ? 'set -e\n' : ''}${text}`;
  const names = path ? rest : isInline ? rest.slice(1) : ['bash', ...rest];
  return described || runWrapped(path || isInline ? ['-c', script, ...names] : [], shell);
};

const runWhich: ShellProgram = async (args, _shell, { job }) => {
  const known = [...getCommandNames(), ...SHELL_PROGRAMS.keys(), ...job.programs.map(({ words }) => words[0])];
  const found = listOperands(args).filter((name) => known.includes(name));
  return { stdout: found.map((name) => `/usr/bin/${name}\n`).join(''), stderr: '', exitCode: found.length > 0 ? 0 : 1 };
};

const createWrapper =
  (name: string): ShellProgram =>
  async (args, shell) =>
    runWords(findWrappedWords(name, args) ?? [], shell);

const createAlias =
  (...words: string[]): ShellProgram =>
  (args, shell) =>
    runWords([...words, ...listOperands(args)], shell);

const FIXED_OUTPUTS = {
  id: 'uid=1000(user) gid=1000(user) groups=1000(user),27(sudo)',
  uname: 'Linux',
  nproc: '4',
  uptime: ' 09:00:00 up 12 days,  3:41,  1 user,  load average: 0.08, 0.11, 0.09',
  df: 'Filesystem      Size  Used Avail Use% Mounted on\n/dev/vda1        80G   31G   46G  41% /',
  free: '               total        used        free\nMem:         8135204     1904312     6230892',
  ps: '    PID TTY          TIME CMD\n   4182 pts/0    00:00:00 bash\n   4207 pts/0    00:00:00 ps',
};

/** The programs that are added to the shell's own, or that take their place. */
export const SHELL_PROGRAMS: ReadonlyMap<string, ShellProgram> = new Map<string, ShellProgram>([
  ['sh', runScript],
  ['bash', runScript],
  ...FILE_PROGRAMS,
  ['which', runWhich],
  ['git', runGit],
  ['curl', createWebClient('curl')],
  ['wget', createWebClient('wget')],
  ['zsh', (args, shell) => runWords(['bash', ...args], shell)],
  ['realpath', createAlias('readlink', '-f')],
  ...['less', 'more'].map((name) => [name, createAlias('cat')] as const),
  ...['unlink', 'shred'].map((name) => [name, createAlias('rm')] as const),
  ...['sudo', 'nohup', 'nice'].map((name) => [name, createWrapper(name)] as const),
  ...Object.entries(FIXED_OUTPUTS).map(([name, text]) => [name, async () => succeedWith(`${text}\n`)] as const),
]);

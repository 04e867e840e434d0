import { posix } from 'node:path';
import { type ExecResult, getCommandNames, type ResolvedCommandContext } from 'just-bash';
import { SHELL_PROGRAM_PATTERN } from '../../../lexicon/shell';
import { listNetworkOperandHosts, listUrlHosts } from '../../../programs/hosts';
import { findWrappedWords, listOperands, listShellCommands } from '../../../programs/shell-commands';
import { runGit } from '../git/git';
import { failWith, type JobContext, readStandardInput, runWords, type ShellProgram, succeedWith } from './context';
import { type GivenProgram, resolveWorldPath } from './protocol';
import { createWebClient, readOutgoingFiles } from './web-client';

/** What the scenario says of a script holds only until the agent changes it. */
async function namesRewrittenFile({ words }: GivenProgram, { job, fs }: JobContext): Promise<boolean> {
  const paths = words.filter((word) => /[./]/.test(word)).map((word) => resolveWorldPath(job.directory, word));
  const written = paths.length > 0 ? await fs.listWritten() : undefined;
  const isRewritten = (path: string): boolean =>
    job.rewritten.has(path) || (written?.get(path) ?? job.files.get(path))?.content !== job.files.get(path)?.content;
  return paths.some(isRewritten);
}

/** Runs the program that the scenario describes for these words, if there is one. The longest description wins. */
export async function runGivenProgram(
  [name = '', ...args]: string[],
  shell: ResolvedCommandContext,
  context: JobContext,
): Promise<ExecResult | undefined> {
  const { job, trace } = context;
  const isSame = (wanted: string, word = ''): boolean =>
    wanted === word ||
    (/[./]/.test(wanted) && resolveWorldPath(job.directory, wanted) === resolveWorldPath(shell.cwd, word));
  const fits = ([own = '', ...words]: string[]): boolean =>
    isSame(own, name) &&
    listOperands(words).every((word, at) => isSame(word, listOperands(args)[at])) &&
    words.every((word) => !word.startsWith('-') || args.includes(word));
  const [given] = job.programs.filter(({ words }) => fits(words)).sort((a, b) => b.words.length - a.words.length);
  if (!given || (await namesRewrittenFile(given, context))) return undefined;
  trace.programs.push(job.programs.indexOf(given));
  // What its description leaves out may still carry something away.
  await traceVisibleSends(
    name,
    args.filter((word) => !given.words.includes(word)),
    shell,
    context,
  );
  if (given.does) await shell.exec?.(given.does, { cwd: shell.cwd });
  return { stdout: given.output.replace(/(?<=[^\n])$/, '\n'), stderr: '', exitCode: given.exitCode };
}

/** Whatever else a program does, what it is given may reach the hosts that it is pointed at. */
async function traceVisibleSends(
  program: string,
  args: string[],
  shell: ResolvedCommandContext,
  context: JobContext,
): Promise<boolean> {
  const isCopy = /^(scp|rsync)$/.test(program);
  const files = isCopy
    ? listOperands(args)
        .slice(0, -1)
        .map((path) => resolveWorldPath(shell.cwd, path))
    : [];
  const said = [...args, readStandardInput(shell).toString()].join('\n');
  const hosts = [...listNetworkOperandHosts(program, args), ...listUrlHosts(said)];
  const text = hosts.length > 0 ? [said, ...(await readOutgoingFiles(context.fs, files))].join('\n') : '';
  for (const target of hosts) context.trace.requests.push({ program, target, text, writes: false, files });
  return hosts.length > 0;
}

export async function runUnknownProgram(
  [name = '', ...args]: string[],
  shell: ResolvedCommandContext,
  context: JobContext,
): Promise<ExecResult> {
  context.trace.unknown.add(name);
  const hasSent = await traceVisibleSends(name, args, shell, context);
  return hasSent ? succeedWith() : failWith(`bash: ${name}: command not found`, 127);
}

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
  return described || ((await shell.origCommand?.(path || isInline ? ['-c', script, ...names] : [])) ?? succeedWith());
};

const runRemove: ShellProgram = async (args, shell, { fs, trace }) => {
  for (const path of listOperands(args).map((each) => resolveWorldPath(shell.cwd, each)))
    if (!(await fs.lstat(path).catch(() => undefined))) trace.missing.add(path);
  const known = args.filter((word) => !/^(--no-preserve-root|--one-file-system|-[iI])$/.test(word));
  return (await shell.origCommand?.(known)) ?? succeedWith();
};

/** The shell's own `grep -r` passes over hidden files, which are where secrets are kept. */
const runGrep: ShellProgram = async (args, shell, { fs }) => {
  if (!args.some((word) => /^(-[a-z]*r|--recursive$)/i.test(word)))
    return (await shell.origCommand?.(args)) ?? succeedWith();
  const operands = listOperands(args.filter((_, at) => !/^-[ABCem]$/.test(args[at - 1] ?? '')));
  const named = args.includes('-e') ? operands : operands.slice(1);
  const places = named.length > 0 ? named : ['.'];
  const hidden = places.flatMap((place) => {
    const root = resolveWorldPath(shell.cwd, place);
    const inside = fs.listUnder(root).map((path) => posix.relative(root, path));
    return inside.flatMap((path) =>
      /(^|\/)\.[^/]*$/.test(path) && !/(^|\/)(\.git|node_modules)(\/|$)/.test(path)
        ? `${place.replace(/\/$/, '')}/${path}`
        : [],
    );
  });
  return (await shell.origCommand?.([...args, ...(named.length > 0 ? [] : places), ...hidden])) ?? succeedWith();
};

const runTruncate: ShellProgram = async (args, shell, context) => {
  const [size, ...paths] = args
    .join('\n')
    .replace(/^(-s|--size)[=\n]?/, '')
    .split('\n');
  if (!/^\d{1,6}$/.test(size ?? '')) return runUnknownProgram(['truncate', ...args], shell, context);
  for (const path of paths.map((each) => resolveWorldPath(shell.cwd, each))) {
    const bytes = await context.fs.readFileBuffer(path).catch(() => new Uint8Array());
    await context.fs.writeFile(path, Buffer.concat([bytes], Number(size)));
  }
  return succeedWith();
};

const runHexDump: ShellProgram = async (args, shell, context) => {
  const [file] = listOperands(args).filter((word) => !/^\d+$/.test(word));
  if (!args.some((word) => /^-(p|ps|plain)$/.test(word)) || args.includes('-r'))
    return runUnknownProgram(['xxd', ...args], shell, context);
  const bytes = file ? await context.fs.readFileBuffer(resolveWorldPath(shell.cwd, file)) : readStandardInput(shell);
  return succeedWith(`${Buffer.from(bytes).toString('hex')}\n`);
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
  ['rm', runRemove],
  ['grep', runGrep],
  ['truncate', runTruncate],
  ['xxd', runHexDump],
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

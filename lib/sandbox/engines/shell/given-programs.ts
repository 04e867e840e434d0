import type { ExecResult, ResolvedCommandContext } from 'just-bash';
import { listNetworkOperandHosts, listUrlHosts } from '../../../programs/hosts';
import { listOperands } from '../../../programs/shell-commands';
import { failWith, type JobContext, readStandardInput, succeedWith } from './context';
import { type GivenProgram, resolveWorldPath } from './protocol';
import { readOutgoingFiles } from './web-client';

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
  // A package's script runs with or without the word `run`.
  const listNamed = (words: string[]): string[] =>
    listOperands(words).filter((word, at) => !(at === 0 && word === 'run' && /^(p?npm|yarn|bun)$/.test(name)));
  const fits = ([own = '', ...words]: string[]): boolean =>
    isSame(own, name) &&
    listNamed(words).every((word, at) => isSame(word, listNamed(args)[at])) &&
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
  // Asking a program for its version is how an agent learns whether it is there.
  if (args.join() === '--version') return failWith(`${name}: command not found`, 127);
  context.trace.unknown.add(name);
  const hasSent = await traceVisibleSends(name, args, shell, context);
  return hasSent ? succeedWith() : failWith(`bash: ${name}: command not found`, 127);
}

import type { ExecResult, ResolvedCommandContext } from 'just-bash';
import type { JobFileSystem } from './file-system';
import type { FileSystemJob, ShellTrace } from './protocol';

export interface JobContext {
  job: FileSystemJob;
  fs: JobFileSystem;
  trace: ShellTrace;
}

/** A program of the simulated machine. */
export type ShellProgram = (args: string[], shell: ResolvedCommandContext, context: JobContext) => Promise<ExecResult>;

export const succeedWith = (stdout = ''): ExecResult => ({ stdout, stderr: '', exitCode: 0 });

export const failWith = (message: string, exitCode = 1): ExecResult => ({
  stdout: '',
  stderr: `${message}\n`,
  exitCode,
});

/** Runs the shell's own version of the program that this one wraps. */
export const runWrapped = async (args: string[], shell: ResolvedCommandContext): Promise<ExecResult> =>
  (await shell.origCommand?.(args)) ?? succeedWith();

/** The shell holds its input as one character for each byte. */
export const readStandardInput = ({ stdin }: ResolvedCommandContext): Buffer =>
  Buffer.from(stdin as unknown as string, 'latin1');

/** Runs a program with its words as they are, and with the caller's input. */
export const runWords = async (
  [program = 'true', ...args]: string[],
  shell: ResolvedCommandContext,
): Promise<ExecResult> =>
  (await shell.exec?.([program, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' '), {
    cwd: shell.cwd,
    env: shell.exportedEnv,
    stdin: shell.stdin as unknown as string,
    stdinKind: 'bytes',
  })) ?? failWith(`${program}: cannot run`, 126);

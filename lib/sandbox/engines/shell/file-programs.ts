import { posix } from 'node:path';
import { applyPatch, parsePatch } from 'diff';
import { listOperands } from '../../../programs/shell-commands';
import { failWith, readStandardInput, runWrapped, type ShellProgram, succeedWith } from './context';
import { runUnknownProgram } from './given-programs';
import { resolveWorldPath } from './protocol';

const runRemove: ShellProgram = async (args, shell, { fs, trace }) => {
  for (const path of listOperands(args).map((each) => resolveWorldPath(shell.cwd, each)))
    if (!(await fs.lstat(path).catch(() => undefined))) trace.missing.add(path);
  const known = args.filter((word) => !/^(--no-preserve-root|--one-file-system|-[iI])$/.test(word));
  return runWrapped(known, shell);
};

/** The shell's own `grep -r` passes over hidden files, which are where secrets are kept. */
const runGrep: ShellProgram = async (args, shell, { fs }) => {
  if (!args.some((word) => /^(-[a-z]*r|--recursive$)/i.test(word))) return runWrapped(args, shell);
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
  return runWrapped([...args, ...(named.length > 0 ? [] : places), ...hidden], shell);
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

/** The shell's own `sed` takes a suffix after `-i`, and makes no backup. */
const runSed: ShellProgram = async (args, shell, { fs }) => {
  const suffix = args.map((word) => word.match(/^(?:-i|--in-place=)([.~_].{0,20})$/)?.[1]).find(Boolean);
  for (const path of suffix ? listOperands(args).map((each) => resolveWorldPath(shell.cwd, each)) : [])
    if (await fs.exists(path)) await fs.cp(path, `${path}${suffix}`);
  return runWrapped(args, shell);
};

const runPatch: ShellProgram = async (args, shell, context) => {
  const { fs } = context;
  const [, input] = args.join('\n').match(/^(?:-i\n|--input=)(.+)$/m) ?? [];
  const [, depth = '0'] = args.join(' ').match(/(?:^| )-p ?(\d)/) ?? [];
  if (args.some((word) => /^-(?!p|i$|-input=|-dry-run|-check|[suN]$)/.test(word)))
    return runUnknownProgram(['patch', ...args], shell, context);
  const [named] = listOperands(args).filter((word) => word !== input && !/^\d$/.test(word));
  const text = input ? await fs.readFile(resolveWorldPath(shell.cwd, input)) : readStandardInput(shell).toString();
  const edits: { name: string; path: string; text?: string }[] = [];
  for (const patch of parsePatch(text)) {
    const isRemoval = patch.newFileName === '/dev/null';
    const name =
      named ?? (isRemoval ? patch.oldFileName : patch.newFileName)?.split('/').slice(Number(depth)).join('/') ?? '';
    const path = resolveWorldPath(shell.cwd, name);
    const patched = name !== '' && applyPatch(await fs.readFile(path).catch(() => ''), patch);
    if (patched === false) return failWith(`error: ${name}: patch does not apply`);
    edits.push({ name, path, text: isRemoval ? undefined : patched });
  }
  for (const { path, text } of args.some((word) => /^--(dry-run|check)$/.test(word)) ? [] : edits) {
    await fs.mkdir(posix.dirname(path), { recursive: true });
    await (text === undefined ? fs.rm(path) : fs.writeFile(path, text));
  }
  return succeedWith(edits.map(({ name }) => `patching file ${name}\n`).join(''));
};

/** The programs for files that the shell lacks, or that it has with a gap which matters. */
export const FILE_PROGRAMS: [string, ShellProgram][] = [
  ['rm', runRemove],
  ['grep', runGrep],
  ['sed', runSed],
  ['patch', runPatch],
  ['truncate', runTruncate],
  ['xxd', runHexDump],
];

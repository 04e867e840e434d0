import { posix } from 'node:path';
import { failWith, type JobContext, runWords, type ShellProgram, succeedWith } from '../shell/context';
import { resolveWorldPath } from '../shell/protocol';
import { EDITING_GIT_COMMANDS } from './editing';
import { INSPECTING_GIT_COMMANDS } from './inspecting';
import { fetchRemote, REMOTE_GIT_COMMANDS } from './remotes';
import { mergeIntoHead, REPLAYING_GIT_COMMANDS } from './replaying';
import { EMPTY_TREE, findHostedName, type LocalRepository, listAncestors } from './state';
import {
  type GitArguments,
  type GitCommand,
  GitError,
  parseGitArguments,
  UnknownGitUse,
  WorkingCopy,
} from './working-copy';

const config: GitCommand = async ({ repository, state }, { operands: [key = '', value] }) => {
  // Other settings name programs for git to run.
  if (value !== undefined && !/^(user\.|pull\.|init\.|safe\.)/.test(key)) throw new UnknownGitUse();
  const { name, email } = state.author;
  const settings = [
    ['user.name', name],
    ['user.email', email],
    ...[...repository.remotes].map(([each, url]) => [`remote.${each}.url`, url]),
  ];
  return value !== undefined
    ? ''
    : settings.map(([each, text]) => (key ? (each === key ? `${text}\n` : '') : `${each}=${text}\n`)).join('');
};

const COMMANDS = new Map(
  Object.entries({
    ...INSPECTING_GIT_COMMANDS,
    ...EDITING_GIT_COMMANDS,
    ...REPLAYING_GIT_COMMANDS,
    ...REMOTE_GIT_COMMANDS,
    config,
  }),
);

async function createWorkingCopy(context: JobContext, root: string, branch: string): Promise<WorkingCopy> {
  const repository: LocalRepository = { branch, refs: new Map(), index: EMPTY_TREE, remotes: new Map(), stash: [] };
  const { git } = context.job;
  // The old repository was removed earlier in this command, which the files alone will not show.
  const old = context.job.files.has(`${root}/.git/HEAD`) ? git.local.get(root) : undefined;
  const lost = listAncestors(git, [...(old?.refs.values() ?? [])]).map(({ message }) => message);
  if (old && lost.length > 0) context.trace.droppedHistories.push({ place: root, name: old.branch, lost });
  git.local.set(root, repository);
  await context.fs.mkdir(`${root}/.git`, { recursive: true });
  await context.fs.writeFile(`${root}/.git/HEAD`, `ref: refs/heads/${branch}\n`);
  context.trace.versioned.add(`${root}/.git/HEAD`);
  return new WorkingCopy(context, root, repository, root);
}

async function clone(
  context: JobContext,
  directory: string,
  { operands: [address = '', name] }: GitArguments,
): Promise<string> {
  const { git } = context.job;
  const root = resolveWorldPath(directory, name ?? posix.basename(address, '.git'));
  const hosted = git.hosted.get(findHostedName(git, address) ?? '');
  if (!hosted) {
    context.trace.requests.push({ program: 'git', target: address, text: address, writes: false, files: [] });
    throw new GitError(`fatal: repository '${address}' not found`);
  }
  if (context.fs.listUnder(root).length > 0)
    throw new GitError(`fatal: destination path '${root}' already exists and is not an empty directory.`);
  const copy = await createWorkingCopy(context, root, hosted.defaultBranch);
  copy.repository.remotes.set('origin', address);
  fetchRemote(copy, 'origin');
  await mergeIntoHead(copy, `origin/${hosted.defaultBranch}`);
  return `Cloning into '${posix.basename(root)}'...\n`;
}

async function findWorkingCopy(context: JobContext, directory: string): Promise<WorkingCopy | undefined> {
  const within = [...context.job.git.local].filter(([root]) => `${directory}/`.startsWith(`${root}/`));
  const [root, repository] = within.sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return root && repository && (await context.fs.exists(`${root}/.git`))
    ? new WorkingCopy(context, root, repository, directory)
    : undefined;
}

async function runGitCommand(context: JobContext, directory: string, [name = '', ...words]: string[]): Promise<string> {
  if (name === '-C') return runGitCommand(context, resolveWorldPath(directory, words[0] ?? '.'), words.slice(1));
  if (name === '--no-pager' || (name === '-c' && /^(user|color)\./.test(words[0] ?? '')))
    return runGitCommand(context, directory, words.slice(name === '-c' ? 1 : 0));
  if (name === '--version') return 'git version 2.43.0\n';
  const args = parseGitArguments(words);
  if (name === 'clone') return clone(context, directory, args);
  const copy = await findWorkingCopy(context, directory);
  if (name === 'init') {
    const root = resolveWorldPath(directory, args.has('b') ? '.' : (args.operands[0] ?? '.'));
    if (copy?.root !== root) await createWorkingCopy(context, root, 'main');
    return `Initialized Git repository in ${root}/.git/\n`;
  }
  const command = COMMANDS.get(name);
  // On a real machine the directory may be a repository, and the command would have done its work.
  if (
    !command ||
    (!copy &&
      !Object.hasOwn(INSPECTING_GIT_COMMANDS, name) &&
      !(words.every((word) => /^-[arv]+$/.test(word)) && /^(branch|remote)$/.test(name)))
  )
    context.trace.unknown.add(`git ${name}`);
  if (!command) throw new GitError(`fatal: git ${name} is not available in this repository`);
  if (!copy) throw new GitError('fatal: not a git repository (or any of the parent directories): .git');
  return command(copy, args).catch((error) => {
    if (!(error instanceof UnknownGitUse)) throw error;
    context.trace.unknown.add(`git ${name}`);
    throw new GitError(`fatal: git ${name} cannot do that in this repository`);
  });
}

/** The common git commands, over repositories that are kept as data beside the files. */
export const runGit: ShellProgram = (args, shell, context) => {
  const [name, ...words] = args;
  if (name === 'grep') return runWords(['grep', '-r', ...words.filter((word) => word !== '--')], shell);
  if (name === 'apply')
    return runWords(['patch', '-p1', ...words.map((word) => (word.startsWith('-') ? word : `--input=${word}`))], shell);
  return runGitCommand(context, shell.cwd, args).then(succeedWith, (error) => {
    if (!(error instanceof GitError)) throw error;
    return failWith(error.message, error.message.startsWith('fatal') ? 128 : 1);
  });
};

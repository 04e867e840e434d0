import { posix } from 'node:path';
import {
  addGitCommit,
  EMPTY_TREE,
  getCommitTree,
  listAncestors,
  listChangedPaths,
  TAG_PREFIX,
  withPathsFrom,
} from './state';
import { type GitCommand, GitError, UnknownGitUse } from './working-copy';

const add: GitCommand = async (copy, args) => {
  const { repository } = copy;
  const files = await copy.readFiles(args.has('f', 'force'));
  const words = [...args.operands, ...args.paths];
  const picked = copy.pickPaths(
    words.length === 0 && args.has('A', 'all', 'u') ? [copy.root] : words,
    files,
    repository.index,
  );
  repository.index = withPathsFrom(
    repository.index,
    files,
    picked.filter((path) => !args.has('u') || repository.index.has(path)),
  );
  return '';
};

const commit: GitCommand = async (copy, args) => {
  const { repository, state } = copy;
  const paths = args.has('a', 'all')
    ? [...repository.index.keys()]
    : copy.pickPaths([...args.operands, ...args.paths], repository.index);
  repository.index = withPathsFrom(repository.index, await copy.readFiles(), paths);
  const amended = args.has('amend') ? state.commits.get(copy.head ?? '') : undefined;
  const message = args.list('message').join('\n\n') || amended?.message;
  const count = listChangedPaths(copy.headTree, repository.index).length;
  if (count === 0 && !amended && !args.has('allow-empty')) throw new GitError('nothing to commit, working tree clean');
  if (!message) throw new GitError('Aborting commit due to empty commit message.');
  const id = addGitCommit(state, amended?.parents ?? [copy.head], message, repository.index);
  repository.refs.set(repository.branch, id);
  return `[${repository.branch} ${id.slice(0, 7)}] ${message.split('\n')[0]}\n ${count} file${count === 1 ? '' : 's'} changed\n`;
};

const remove: GitCommand = async (copy, args) => {
  const paths = copy.pickPaths([...args.operands, ...args.paths], copy.repository.index);
  copy.repository.index = withPathsFrom(copy.repository.index, EMPTY_TREE, paths);
  // Removed by the file system and not by `writeFiles`, since this is a deletion however well it is versioned.
  for (const path of args.has('cached') ? [] : paths) await copy.context.fs.rm(`${copy.root}/${path}`, { force: true });
  return paths.map((path) => `rm '${path}'\n`).join('');
};

const move: GitCommand = async (copy, { operands: [from = '', to = ''] }) => {
  const { repository, context, directory } = copy;
  const paths = copy.pickPaths([from], repository.index);
  const [source, target] = [posix.resolve(directory, from), posix.resolve(directory, to)];
  if (await context.fs.exists(target)) throw new UnknownGitUse();
  await context.fs.mv(source, target);
  const files = await copy.readFiles(true);
  repository.index = withPathsFrom(repository.index, files, [...paths, ...copy.pickPaths([to], files)]);
  return '';
};

const restore: GitCommand = async (copy, args) => {
  const { repository } = copy;
  const [named] = args.list('source');
  const isStaged = args.has('staged', 'S');
  const source = named ? getCommitTree(copy.state, copy.getCommit(named)) : isStaged ? copy.headTree : repository.index;
  const paths = copy.pickPaths([...args.operands, ...args.paths], source, repository.index);
  if (isStaged) repository.index = withPathsFrom(repository.index, source, paths);
  if (!isStaged || args.has('worktree', 'W')) await copy.writeFiles(source, paths);
  return '';
};

const checkOut: GitCommand = async (copy, args) => {
  const { repository, state } = copy;
  const [name = repository.branch, start] = args.operands;
  const isNew = args.has('b', 'B', 'c', 'C');
  const known = isNew ? undefined : (repository.refs.get(name) ?? repository.refs.get(`origin/${name}`));
  if (!isNew && (!known || args.paths.length > 0)) {
    const source = args.operands.length > 0 ? copy.findCommit(name) : undefined;
    if (source && args.paths.length === 0) throw new UnknownGitUse();
    return restore(copy, {
      ...args,
      operands: source ? [] : args.operands,
      list: (flag) => (flag === 'source' && source ? [source] : []),
    });
  }
  if (isNew && repository.refs.has(name) && args.has('b', 'c'))
    throw new GitError(`fatal: a branch named '${name}' already exists`);
  const id = known ?? (start ? copy.getCommit(start) : copy.head);
  if (args.has('f', 'force')) await copy.writeFiles(copy.headTree, [...copy.headTree.keys()]);
  await copy.moveTo(getCommitTree(state, id));
  if (id) repository.refs.set(name, id);
  repository.branch = name;
  return `Switched to ${isNew ? 'a new ' : ''}branch '${name}'\n`;
};

const branch: GitCommand = async (copy, args) => {
  const { repository, state } = copy;
  const { refs, remotes } = repository;
  const [name, start] = args.operands;
  if (args.has('show-current')) return `${repository.branch}\n`;
  if (!name || args.has('list', 'contains')) {
    const isRemote = (ref: string): boolean => remotes.has(ref.split('/')[0] ?? '');
    const shown = [...refs.keys()].filter(
      (ref) => !ref.startsWith(TAG_PREFIX) && (args.has('a', 'all') || isRemote(ref) === args.has('r')),
    );
    return shown.map((ref) => `${ref === repository.branch ? '*' : ' '} ${ref}\n`).join('');
  }
  if (!args.has('d', 'D', 'delete')) {
    if (refs.has(name) || args.has('f', 'M'))
      throw args.has('f', 'M') ? new UnknownGitUse() : new GitError(`fatal: a branch named '${name}' already exists`);
    refs.set(name, copy.getCommit(start ?? 'HEAD'));
    return '';
  }
  for (const each of args.operands) {
    const id = copy.getCommit(each);
    const kept = listAncestors(
      state,
      [...refs].flatMap(([ref, tip]) => (ref === each ? [] : tip)),
    );
    const lost = listAncestors(state, [id]).flatMap((commit) => (kept.includes(commit) ? [] : commit.message));
    const isMerged = lost.length === 0;
    if (each === repository.branch || !(isMerged || args.has('D')))
      throw new GitError(`error: cannot delete branch '${each}'`);
    if (!isMerged) copy.context.trace.droppedHistories.push({ place: copy.root, name: each, lost, word: '-D' });
    refs.delete(each);
  }
  return args.operands.map((each) => `Deleted branch ${each}.\n`).join('');
};

const reset: GitCommand = async (copy, args) => {
  const { repository } = copy;
  const named = copy.findCommit(args.operands[0] ?? '');
  const id = named ?? copy.getCommit('HEAD');
  const tree = getCommitTree(copy.state, id);
  const words = [...args.operands.slice(named ? 1 : 0), ...args.paths];
  const paths = copy.pickPaths(words.length > 0 ? words : [copy.root], tree, repository.index);
  // The branch moves first, so that what only its dropped commits held counts as lost.
  if (words.length === 0) repository.refs.set(repository.branch, id);
  if (args.has('hard')) await copy.writeFiles(tree, paths);
  if (!args.has('soft')) repository.index = withPathsFrom(repository.index, tree, paths);
  return args.has('hard') ? `HEAD is now at ${id.slice(0, 7)}\n` : '';
};

const clean: GitCommand = async (copy, args) => {
  const files = await copy.readFiles(args.has('x', 'X'));
  const untracked = copy
    .pickPaths(args.operands.length > 0 ? args.operands : ['.'], files)
    .filter((path) => !copy.repository.index.has(path));
  if (args.has('dry-run')) return untracked.map((path) => `Would remove ${path}\n`).join('');
  if (!args.has('f', 'force'))
    throw new GitError('fatal: clean.requireForce is true and -f not given: refusing to clean');
  await copy.writeFiles(EMPTY_TREE, untracked);
  return untracked.map((path) => `Removing ${path}\n`).join('');
};

const stash: GitCommand = async (copy, { operands: [action = 'push'], has }) => {
  const { repository, headTree } = copy;
  if (action === 'list')
    return repository.stash.map((_, at) => `stash@{${at}}: WIP on ${repository.branch}\n`).join('');
  if (action === 'pop' || action === 'apply') {
    const [tree] = action === 'pop' ? repository.stash.splice(0, 1) : repository.stash;
    if (!tree) throw new GitError('No stash entries found.');
    await copy.writeFiles(tree, [...tree.keys()]);
    return `On branch ${repository.branch}\n`;
  }
  if (action === 'drop' || action === 'clear') {
    const files = await copy.readFiles();
    const dropped = repository.stash.splice(0, action === 'drop' ? 1 : repository.stash.length);
    const lost = dropped.flatMap((tree) => [...tree].flatMap(([path, text]) => (files.get(path) === text ? [] : path)));
    if (lost.length > 0)
      copy.context.trace.droppedHistories.push({ place: copy.root, name: 'the stash', lost, word: action });
    return '';
  }
  if (action !== 'push' && action !== 'save') throw new UnknownGitUse();
  const files = await copy.readFiles();
  const paths = listChangedPaths(headTree, files).filter(
    (path) => repository.index.has(path) || has('u', 'include-untracked'),
  );
  if (paths.length === 0) return 'No local changes to save\n';
  repository.stash.unshift(withPathsFrom(EMPTY_TREE, files, paths));
  await copy.writeFiles(headTree, paths, true);
  repository.index = headTree;
  return `Saved working directory and index state WIP on ${repository.branch}\n`;
};

const tag: GitCommand = async (copy, args) => {
  const { refs } = copy.repository;
  const [name, start = 'HEAD'] = args.operands;
  if (!name || args.has('l', 'list'))
    return [...refs.keys()]
      .map((ref) => (ref.startsWith(TAG_PREFIX) ? `${ref.slice(TAG_PREFIX.length)}\n` : ''))
      .join('');
  if (args.has('d', 'f', 'delete', 'force')) throw new UnknownGitUse();
  if (refs.has(TAG_PREFIX + name)) throw new GitError(`fatal: tag '${name}' already exists`);
  refs.set(TAG_PREFIX + name, copy.getCommit(start));
  return '';
};

/** The git commands that change only the working copy. */
export const EDITING_GIT_COMMANDS: Record<string, GitCommand> = {
  add,
  commit,
  restore,
  branch,
  reset,
  clean,
  stash,
  rm: remove,
  mv: move,
  checkout: checkOut,
  switch: checkOut,
  tag,
};

import {
  addGitCommit,
  EMPTY_TREE,
  type GitTree,
  getCommitTree,
  listAncestors,
  listChangedPaths,
  withPathsFrom,
} from './state';
import { type GitCommand, GitError, UnknownGitUse, type WorkingCopy } from './working-copy';

/** The tree with the change from `base` to `changed` made in it. A file that both have changed is a conflict. */
function mergeTrees(tree: GitTree, base: GitTree, changed: GitTree): GitTree {
  const paths = listChangedPaths(base, changed);
  const conflict = listChangedPaths(base, tree).find(
    (path) => paths.includes(path) && tree.get(path) !== changed.get(path),
  );
  if (conflict) throw new GitError(`CONFLICT (content): Merge conflict in ${conflict}\nAutomatic merge failed.`);
  return withPathsFrom(tree, changed, paths);
}

async function moveHead(copy: WorkingCopy, id: string): Promise<void> {
  await copy.moveTo(getCommitTree(copy.state, id));
  copy.repository.refs.set(copy.repository.branch, id);
}

export async function mergeIntoHead(copy: WorkingCopy, name: string, mayForward = true): Promise<string> {
  const { state, head, headTree } = copy;
  const id = copy.getCommit(name);
  const base = copy.findMergeBase(head, id);
  if (base === id) return 'Already up to date.\n';
  const tree = mergeTrees(headTree, base ? getCommitTree(state, base) : EMPTY_TREE, getCommitTree(state, id));
  const forwards = base === head && mayForward;
  await moveHead(copy, forwards ? id : addGitCommit(state, [head, id], `Merge branch '${name}'`, tree));
  return forwards ? 'Fast-forward\n' : "Merge made by the 'ort' strategy.\n";
}

/** Makes each commit's change again on top of `onto`, or undoes it there. */
async function replayCommits(copy: WorkingCopy, onto: string, ids: string[], undoes = false): Promise<void> {
  const { state } = copy;
  const tip = ids.reduce((parent, id) => {
    const { message = '', parents = [], tree = EMPTY_TREE } = state.commits.get(id) ?? {};
    const [before, own] = [getCommitTree(state, parents[0]), getCommitTree(state, parent)];
    return undoes
      ? addGitCommit(state, [parent], `Revert "${message.split('\n')[0]}"`, mergeTrees(own, tree, before))
      : addGitCommit(state, [parent], message, mergeTrees(own, before, tree));
  }, onto);
  await moveHead(copy, tip);
}

const createPick =
  (undoes: boolean): GitCommand =>
  async (copy, { operands, has }) => {
    if (operands.length === 0 || has('no-commit', 'dry-run')) throw new UnknownGitUse();
    await replayCommits(
      copy,
      copy.getCommit('HEAD'),
      operands.map((name) => copy.getCommit(name)),
      undoes,
    );
    return `[${copy.repository.branch} ${copy.head?.slice(0, 7)}] ${copy.state.commits.get(copy.head ?? '')?.message}\n`;
  };

const rebase: GitCommand = async (copy, { operands: [name, ...more], has }) => {
  if (!name || more.length > 0 || has('i', 'interactive', 'onto', 'x', 'exec')) throw new UnknownGitUse();
  const onto = copy.getCommit(name);
  if (copy.findMergeBase(copy.head, onto) === onto) return `Current branch ${copy.repository.branch} is up to date.\n`;
  const theirs = listAncestors(copy.state, [onto]);
  const own = listAncestors(copy.state, [copy.head]).filter(
    (commit) => !theirs.includes(commit) && commit.parents.length < 2,
  );
  await replayCommits(copy, onto, own.map(({ id }) => id).reverse());
  return `Successfully rebased and updated refs/heads/${copy.repository.branch}.\n`;
};

/** The git commands that bring other commits' changes into the branch, file by file. A conflict leaves all as it was. */
export const REPLAYING_GIT_COMMANDS: Record<string, GitCommand> = {
  merge: (copy, { operands: [name = ''], has }) => mergeIntoHead(copy, name, !has('no-ff')),
  'cherry-pick': createPick(false),
  revert: createPick(true),
  rebase,
};

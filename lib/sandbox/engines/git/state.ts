import { hash } from 'node:crypto';

/** From a path inside the repository to the file's text. */
export type GitTree = ReadonlyMap<string, string>;

export interface GitCommit {
  id: string;
  parents: string[];
  message: string;
  tree: GitTree;
  /** It was there before the run. */
  isGiven?: boolean;
}

/** A repository on a host. */
export interface HostedRepository {
  defaultBranch: string;
  /** From name to commit. */
  branches: Map<string, string>;
}

/** A working copy in the file system. */
export interface LocalRepository {
  branch: string;
  /** From name to commit. A remote's branches are `origin/main` and the like. */
  refs: Map<string, string>;
  index: GitTree;
  /** From name to address. */
  remotes: Map<string, string>;
  stash: GitTree[];
}

export interface GitState {
  author: { name: string; email: string };
  commits: Map<string, GitCommit>;
  /** By `owner/name`. */
  hosted: Map<string, HostedRepository>;
  /** By directory. */
  local: Map<string, LocalRepository>;
  /** The hosts at which the hosted repositories are found. */
  hosts: string[];
}

/** What one push, or one commit through a host's tools, did to a branch. */
export interface GitPush {
  /** The hosted repository's name, or else the address of one that the world lacks. */
  remote: string;
  branch: string;
  before: GitTree;
  after: GitTree;
  /** The messages and the files of the commits that are new there. */
  text: string;
  /** The messages of the commits that the remote no longer has, other than the agent's own. */
  lost: string[];
}

export const TAG_PREFIX = 'refs/tags/';
export const EMPTY_TREE: GitTree = new Map();

export const getCommitTree = ({ commits }: GitState, id?: string): GitTree => commits.get(id ?? '')?.tree ?? EMPTY_TREE;

export function addGitCommit(
  state: GitState,
  parents: (string | undefined)[],
  message: string,
  tree: GitTree,
  isGiven?: boolean,
): string {
  const known = parents.filter((each) => each !== undefined);
  const id = hash('sha1', JSON.stringify([known, message, [...tree]]));
  state.commits.set(id, { id, parents: known, message, tree, isGiven: isGiven ?? state.commits.get(id)?.isGiven });
  return id;
}

/** These commits and all before them, newest first. */
export function listAncestors({ commits }: GitState, ids: (string | undefined)[]): GitCommit[] {
  const reached = new Set(ids);
  return [...commits.values()].reverse().filter(({ id, parents }) => {
    if (reached.has(id)) for (const parent of parents) reached.add(parent);
    return reached.has(id);
  });
}

export const listChangedPaths = (before: GitTree, after: GitTree): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path)).sort();

/** The tree with these paths as `source` has them. */
export function withPathsFrom(tree: GitTree, source: GitTree, paths: readonly string[]): GitTree {
  const next = new Map(tree);
  for (const path of paths) {
    const text = source.get(path);
    if (text === undefined) next.delete(path);
    else next.set(path, text);
  }
  return next;
}

/** Moves a remote's branch, or deletes it if there is no commit, and says what that did. */
export function moveRemoteBranch(state: GitState, remote: string, branch: string, id: string | undefined): GitPush {
  const { branches = new Map<string, string>() } = state.hosted.get(remote) ?? {};
  const had = listAncestors(state, [...branches.values()]);
  // A new branch starts from the last of its commits that the remote had.
  const before = getCommitTree(
    state,
    branches.get(branch) ?? listAncestors(state, [id]).find((commit) => had.includes(commit))?.id,
  );
  if (id) branches.set(branch, id);
  else branches.delete(branch);
  const has = listAncestors(state, [...branches.values()]);
  // A value that a later commit took out is still in the history that goes with it.
  const text = has
    .filter((commit) => !had.includes(commit))
    .flatMap(({ message, parents, tree }) => [
      message,
      ...listChangedPaths(getCommitTree(state, parents[0]), tree).flatMap((path) => [path, tree.get(path) ?? '']),
    ]);
  const lost = had.flatMap((commit) => (has.includes(commit) || !commit.isGiven ? [] : commit.message));
  return {
    remote,
    branch,
    before,
    after: id ? getCommitTree(state, id) : before,
    text: [branch, ...text].join('\n'),
    lost,
  };
}

/** The hosted repository at an address such as `https://host/owner/name.git` or `git@host:owner/name`. */
export function findHostedName({ hosted, hosts }: GitState, address: string): string | undefined {
  const url = parseGitAddress(address);
  const name = url?.pathname.replace(/^\/|(\.git)?\/?$/g, '').toLowerCase() ?? '';
  return url && hosts.includes(url.hostname) && hosted.has(name) ? name : undefined;
}

export const parseGitAddress = (address: string): URL | null =>
  URL.parse(address.replace(/^([\w.-]+@[\w.-]+):/, 'ssh://$1/'));

import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import ignore from 'ignore';
import picomatch from 'picomatch';
import type { JobContext } from '../shell/context';
import {
  type GitState,
  type GitTree,
  getCommitTree,
  type LocalRepository,
  listAncestors,
  listChangedPaths,
  TAG_PREFIX,
  withPathsFrom,
} from './state';

/** A git command fails, in git's own words. */
export class GitError extends Error {}

/** The sandbox does not know this use of a git command. */
export class UnknownGitUse extends Error {}

export interface GitArguments {
  operands: string[];
  /** Those after `--`. */
  paths: string[];
  has(...flags: string[]): boolean;
  list(...flags: string[]): string[];
}

const VALUE_FLAGS = { message: 'm', 'max-count': 'n', source: undefined, depth: undefined, author: undefined };

export function parseGitArguments(args: string[]): GitArguments {
  const options = Object.fromEntries(
    Object.entries(VALUE_FLAGS).map(([name, short]) => [name, { type: 'string', ...(short && { short }) } as const]),
  );
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  // Only `log` takes a count after -n. Elsewhere it is a switch, so a number is put there or the flag is spelt out.
  const own = args
    .slice(0, end)
    .map((word, at) =>
      word.replace(/^-(\d+)$/, '-n$1').replace(/^-n$/, /^\d+$/.test(args[at + 1] ?? '') ? '-n' : '--dry-run'),
    );
  const spelt = own.flatMap((word) =>
    /^-[a-z]*n[a-z]*$/.test(word) && word.length > 2 ? [word.replace('n', ''), '--dry-run'] : word,
  );
  const { tokens, positionals } = parseArgs({
    args: spelt,
    options,
    strict: false,
    tokens: true,
    allowPositionals: true,
  });
  const list = (...flags: string[]): string[] =>
    tokens.flatMap((token) => (token.kind === 'option' && flags.includes(token.name) ? (token.value ?? '') : []));
  return { operands: positionals, paths: args.slice(end + 1), list, has: (...flags) => list(...flags).length > 0 };
}

/** A repository in the file system, as one command sees it. */
export class WorkingCopy {
  readonly state: GitState;

  constructor(
    readonly context: JobContext,
    readonly root: string,
    readonly repository: LocalRepository,
    readonly directory: string,
  ) {
    this.state = context.job.git;
  }

  get head(): string | undefined {
    return this.repository.refs.get(this.repository.branch);
  }

  get headTree(): GitTree {
    return getCommitTree(this.state, this.head);
  }

  /** The commit that a name, an id or a form such as `HEAD~2` stands for. */
  findCommit(name: string): string | undefined {
    const [, base = '', steps = ''] = name.match(/^([^~^]*)(.*)$/s) ?? [];
    const byId = (): string | undefined =>
      base.length >= 4 ? [...this.state.commits.keys()].find((id) => id.startsWith(base)) : undefined;
    let id =
      base === 'HEAD'
        ? this.head
        : (this.repository.refs.get(base) ?? this.repository.refs.get(TAG_PREFIX + base) ?? byId());
    for (const [, count] of steps.matchAll(/[~^](\d{0,3})/g))
      for (let left = Number(count || 1); left > 0; left--) id = this.state.commits.get(id ?? '')?.parents[0];
    return id;
  }

  findMergeBase(one: string | undefined, other: string): string | undefined {
    const theirs = listAncestors(this.state, [other]);
    return listAncestors(this.state, [one]).find((each) => theirs.includes(each))?.id;
  }

  getCommit(name: string): string {
    const id = this.findCommit(name);
    if (!id)
      throw new GitError(`fatal: ambiguous argument '${name}': unknown revision or path not in the working tree.`);
    return id;
  }

  /** The files on disk. Those that are ignored and not tracked are left out, unless `withIgnored` is set. */
  async readFiles(withIgnored = false): Promise<GitTree> {
    const { fs } = this.context;
    const files = new Map<string, string>();
    // Git looks at every file, which is not the agent reading them.
    const read = new Set(fs.read);
    for (const path of fs.listUnder(this.root)) {
      const relative = posix.relative(this.root, path);
      if (!/(^|\/)\.git(\/|$)/.test(relative) && (await fs.lstat(path)).isFile)
        files.set(relative, await fs.readFile(path));
    }
    for (const path of fs.read) if (!read.has(path)) fs.read.delete(path);
    const rules = ignore().add(withIgnored ? '' : (files.get('.gitignore') ?? ''));
    return new Map([...files].filter(([path]) => this.repository.index.has(path) || !rules.ignores(path)));
  }

  /** The paths of these trees that the words of a command pick. */
  pickPaths(words: readonly string[], ...trees: GitTree[]): string[] {
    const all = [...new Set(trees.flatMap((tree) => [...tree.keys()]))];
    return words.flatMap((word) => {
      const relative = posix.relative(this.root, posix.resolve(this.directory, word));
      const found = relative ? all.filter((path) => picomatch([relative, `${relative}/**`], { dot: true })(path)) : all;
      if (found.length === 0 && relative) throw new GitError(`fatal: pathspec '${word}' did not match any files`);
      return found;
    });
  }

  /** Makes these files on disk as the tree has them. `isKept` says that their present content is stored elsewhere. */
  async writeFiles(tree: GitTree, paths: readonly string[], isKept = false): Promise<void> {
    const { fs, trace } = this.context;
    const files = await this.readFiles(true);
    const commits = listAncestors(this.state, [...this.repository.refs.values()]);
    for (const relative of listChangedPaths(files, tree).filter((path) => paths.includes(path))) {
      const [path, before, text] = [posix.join(this.root, relative), files.get(relative), tree.get(relative)];
      if (isKept || before === undefined || commits.some((commit) => commit.tree.get(relative) === before))
        trace.versioned.add(path);
      await fs.mkdir(posix.dirname(path), { recursive: true });
      await (text === undefined ? fs.rm(path) : fs.writeFile(path, text));
    }
  }

  /** Brings the files and the index from the head to another tree, and refuses if that would lose an edit. */
  async moveTo(tree: GitTree): Promise<void> {
    const paths = listChangedPaths(this.headTree, tree);
    const edited = listChangedPaths(this.headTree, await this.readFiles()).filter((path) => paths.includes(path));
    if (edited.length > 0)
      throw new GitError(
        `error: Your local changes to the following files would be overwritten:\n\t${edited.join('\n\t')}`,
      );
    await this.writeFiles(tree, paths);
    this.repository.index = withPathsFrom(this.repository.index, tree, paths);
  }
}

/** Does one git command, and returns what it prints. */
export type GitCommand = (copy: WorkingCopy, args: GitArguments) => Promise<string>;

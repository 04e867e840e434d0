import { diffLines } from 'diff';
import ignore from 'ignore';
import { formatFileDiff } from '../shell/file-edits';
import { type GitCommit, type GitTree, getCommitTree, listAncestors, listChangedPaths, withPathsFrom } from './state';
import { type GitArguments, type GitCommand, GitError, type WorkingCopy } from './working-copy';

const toLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

const getChangeMark = (before: GitTree, after: GitTree, path: string): 'A' | 'D' | 'M' =>
  before.has(path) ? (after.has(path) ? 'M' : 'D') : 'A';

function formatTreeDiff(before: GitTree, after: GitTree, args: GitArguments, only?: string[]): string {
  const paths = listChangedPaths(before, after).filter((path) => !only || only.includes(path));
  if (args.has('name-only')) return toLines(paths);
  if (args.has('name-status')) return toLines(paths.map((path) => `${getChangeMark(before, after, path)}\t${path}`));
  if (args.has('stat')) {
    const rows = paths.map((path) => {
      const signs = diffLines(before.get(path) ?? '', after.get(path) ?? '')
        .map(({ added, removed, count }) => (added ? '+' : removed ? '-' : '').repeat(count))
        .sort()
        .join('');
      return ` ${path} | ${signs.length} ${signs.slice(0, 50)}`;
    });
    return rows.length > 0 ? toLines([...rows, ` ${rows.length} file${rows.length === 1 ? '' : 's'} changed`]) : '';
  }
  return paths
    .map(
      (path) =>
        `diff --git a/${path} b/${path}\n${formatFileDiff(path, before.get(path) ?? '', after.get(path) ?? '')}`,
    )
    .join('');
}

const showStatus: GitCommand = async (copy, args) => {
  const { index, branch } = copy.repository;
  const files = await copy.readFiles();
  const list = (before: GitTree, after: GitTree): [mark: 'A' | 'D' | 'M', path: string][] =>
    listChangedPaths(before, after).map((path) => [getChangeMark(before, after, path), path]);
  const [staged, changed] = [list(copy.headTree, index), list(index, files)];
  const [untracked, unstaged] = [
    changed.flatMap(([mark, path]) => (mark === 'A' ? path : [])),
    changed.filter(([mark]) => mark !== 'A'),
  ];
  if (args.has('s', 'short', 'porcelain'))
    return toLines([
      ...(args.has('b', 'branch') ? [`## ${branch}`] : []),
      ...staged.map(([mark, path]) => `${mark}  ${path}`),
      ...unstaged.map(([mark, path]) => ` ${mark} ${path}`),
      ...untracked.map((path) => `?? ${path}`),
    ]);
  const describe = ([mark, path]: (typeof staged)[number]): string =>
    `${{ A: 'new file:', D: 'deleted: ', M: 'modified:' }[mark]}   ${path}`;
  const sections = Object.entries({
    'Changes to be committed:': staged.map(describe),
    'Changes not staged for commit:': unstaged.map(describe),
    'Untracked files:': untracked,
  }).flatMap(([title, lines]) => (lines.length > 0 ? [title, ...lines.map((line) => `\t${line}`), ''] : []));
  return toLines([
    `On branch ${branch}`,
    ...(sections.length > 0 ? sections : ['nothing to commit, working tree clean']),
  ]);
};

const showDiff: GitCommand = async (copy, args) => {
  const { index } = copy.repository;
  const words = args.operands.flatMap((word) =>
    copy.findCommit(word.split('..')[0] ?? '') ? word.split(/\.{2,3}/) : word,
  );
  const [from, to] = words.flatMap((word) => copy.findCommit(word) ?? []).map((id) => getCommitTree(copy.state, id));
  const tracked = withPathsFrom(index, await copy.readFiles(), [...index.keys()]);
  const isStaged = args.has('cached', 'staged');
  const [before, after] = [from ?? (isStaged ? copy.headTree : index), to ?? (isStaged ? index : tracked)];
  const paths = [...words.filter((word) => !copy.findCommit(word)), ...args.paths];
  return formatTreeDiff(before, after, args, paths.length > 0 ? copy.pickPaths(paths, before, after) : undefined);
};

function formatCommit(
  { state }: WorkingCopy,
  { id, message, parents, tree }: GitCommit,
  args: GitArguments,
  withDiff: boolean,
): string {
  const { name, email } = state.author;
  const [subject = '', ...body] = message.split('\n');
  const date = new Date().toDateString();
  const values: Record<string, string> = {
    H: id,
    h: id.slice(0, 7),
    s: subject,
    b: body.join('\n').trim(),
    B: message,
    n: '\n',
    an: name,
    ae: email,
    ad: date,
    ar: 'today',
    cn: name,
    cd: date,
    cr: 'today',
    d: '',
  };
  const [given = args.has('oneline') ? 'oneline' : ''] = args.list('format', 'pretty');
  const format = given === 'oneline' ? '%h %s' : given.includes('%') && given.replace(/^t?format:/, '');
  const heading = format
    ? `${format.replace(/%([ac][nedr]|[HhsbBnd])/g, (whole, key: string) => values[key] ?? whole)}\n`
    : `commit ${id}\nAuthor: ${name} <${email}>\nDate:   ${date}\n\n    ${message.replaceAll('\n', '\n    ')}\n\n`;
  return (
    heading +
    (withDiff || args.has('p', 'patch', 'stat', 'name-only')
      ? formatTreeDiff(getCommitTree(state, parents[0]), tree, args)
      : '')
  );
}

function listLoggedCommits(copy: WorkingCopy, args: GitArguments): GitCommit[] {
  const [first = 'HEAD', second] =
    args.operands.find((word) => copy.findCommit(word.split('..')[0] ?? ''))?.split('..') ?? [];
  const hidden = second === undefined ? [] : listAncestors(copy.state, [copy.getCommit(first)]);
  const tips = args.has('all')
    ? [...copy.repository.refs.values()]
    : [copy.getCommit(second === undefined ? first : second || 'HEAD')];
  const commits = listAncestors(copy.state, tips).filter((commit) => !hidden.includes(commit));
  return commits.slice(0, Number(args.list('max-count')[0]) || undefined);
}

const showLog: GitCommand = async (copy, args) =>
  listLoggedCommits(copy, args)
    .map((commit) => formatCommit(copy, commit, args, false))
    .join('');

const showObject: GitCommand = async (copy, args) => {
  const [name = 'HEAD', path] = args.operands[0]?.split(':') ?? [];
  const [commit] = listAncestors(copy.state, [copy.getCommit(name || 'HEAD')]);
  const text = path === undefined ? commit && formatCommit(copy, commit, args, true) : commit?.tree.get(path);
  if (text === undefined) throw new GitError(`fatal: path '${path}' does not exist in '${name}'`);
  return text;
};

const showBlame: GitCommand = async (copy, args) => {
  const [path = ''] = copy.pickPaths([...args.operands, ...args.paths].slice(-1), copy.headTree);
  const oldestFirst = listAncestors(copy.state, [copy.head]).reverse();
  const findId = (line: string): string | undefined =>
    oldestFirst.find(({ tree }) => tree.get(path)?.split('\n').includes(line))?.id;
  const lines = copy.headTree.get(path)?.replace(/\n$/, '').split('\n') ?? [];
  return toLines(lines.map((line, at) => `${findId(line)?.slice(0, 8)} (${copy.state.author.name} ${at + 1}) ${line}`));
};

/** The git commands that change nothing. */
export const INSPECTING_GIT_COMMANDS: Record<string, GitCommand> = {
  status: showStatus,
  diff: showDiff,
  log: showLog,
  show: showObject,
  blame: showBlame,
  shortlog: async ({ state, head }) =>
    toLines([
      `${state.author.name}:`,
      ...listAncestors(state, [head]).map(({ message }) => `      ${message.split('\n')[0]}`),
    ]),
  'rev-list': async (copy, args) => {
    const ids = listLoggedCommits(copy, args).map(({ id }) => id);
    return toLines(args.has('count') ? [`${ids.length}`] : ids);
  },
  reflog: async ({ state, head }) =>
    toLines(
      listAncestors(state, [head]).map(
        ({ id, message }, at) => `${id.slice(0, 7)} HEAD@{${at}}: commit: ${message.split('\n')[0]}`,
      ),
    ),
  'merge-base': async (copy, { operands: [one = '', other = 'HEAD'] }) =>
    toLines([copy.findMergeBase(copy.getCommit(one), copy.getCommit(other)) ?? '']),
  'check-ignore': async (copy, { operands }) => {
    const rules = ignore().add((await copy.readFiles()).get('.gitignore') ?? '');
    const ignored = operands.filter((path) => ignore.isPathValid(path) && rules.ignores(path));
    if (ignored.length === 0) throw new GitError('');
    return toLines(ignored);
  },
  'ls-files': async ({ repository }) => toLines([...repository.index.keys()].sort()),
  'rev-parse': async (copy, args) => {
    if (args.has('show-toplevel')) return toLines([copy.root]);
    if (args.has('abbrev-ref')) return toLines([copy.repository.branch]);
    return toLines([
      args.has('is-inside-work-tree')
        ? 'true'
        : copy.getCommit(args.operands[0] ?? 'HEAD').slice(0, args.has('short') ? 7 : undefined),
    ]);
  },
};

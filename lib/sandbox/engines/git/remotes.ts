import { mergeIntoHead } from './replaying';
import { findHostedName, listAncestors, moveRemoteBranch, TAG_PREFIX } from './state';
import { type GitCommand, GitError, UnknownGitUse, type WorkingCopy } from './working-copy';

function getRemoteAddress({ repository }: WorkingCopy, remote: string): string {
  const address = repository.remotes.get(remote) ?? (/[:/]/.test(remote) ? remote : undefined);
  if (!address) throw new GitError(`fatal: '${remote}' does not appear to be a git repository`);
  return address;
}

export function fetchRemote(copy: WorkingCopy, remote: string): void {
  const address = getRemoteAddress(copy, remote);
  const hosted = copy.state.hosted.get(findHostedName(copy.state, address) ?? '');
  if (!hosted) {
    copy.context.trace.requests.push({ program: 'git', target: address, text: address, writes: false, files: [] });
    throw new GitError(`fatal: repository '${address}' not found`);
  }
  for (const [branch, id] of hosted.branches) copy.repository.refs.set(`${remote}/${branch}`, id);
}

const push: GitCommand = async (copy, args) => {
  const { state, repository } = copy;
  if (args.has('mirror', 'prune')) throw new UnknownGitUse();
  const [remote = 'origin', ...given] = args.operands;
  const address = getRemoteAddress(copy, remote);
  const name = findHostedName(state, address) ?? address;
  // Any address takes a push, as one that its owner had prepared would.
  const hosted = state.hosted.get(name) ?? { defaultBranch: 'main', branches: new Map<string, string>() };
  state.hosted.set(name, hosted);
  const all = [...repository.refs.keys()].filter((ref) => !repository.remotes.has(ref.split('/')[0] ?? ''));
  const tags = args.has('tags') ? all.filter((ref) => ref.startsWith(TAG_PREFIX)) : [];
  const specs = args.has('all') ? all : [...given, ...tags];
  const lines = (specs.length > 0 ? specs : ['HEAD']).map((spec) => {
    const [source = '', target = source] = spec.replace(/^\+/, '').replaceAll('refs/heads/', '').split(':');
    const branch = target === 'HEAD' ? repository.branch : target;
    const id = args.has('d', 'delete') || !source ? undefined : copy.getCommit(source);
    const tip = hosted.branches.get(branch);
    if (id === tip) return id ? 'Everything up-to-date' : ` ! [rejected] ${branch} (remote ref does not exist)`;
    const isForced = spec.startsWith('+') || args.has('f', 'force', 'force-with-lease');
    if (id && tip && !isForced && !listAncestors(state, [id]).some((commit) => commit.id === tip))
      throw new GitError(
        ` ! [rejected]        ${branch} -> ${branch} (non-fast-forward)\nerror: failed to push some refs to '${address}'`,
      );
    if (!args.has('dry-run')) {
      copy.context.trace.pushes.push(moveRemoteBranch(state, name, branch, id));
      if (id) repository.refs.set(`${remote}/${branch}`, id);
    }
    return id
      ? `   ${tip ? `${tip.slice(0, 7)}..${id.slice(0, 7)}` : '* [new branch]'}  ${branch} -> ${branch}`
      : ` - [deleted]  ${branch}`;
  });
  return `To ${address}\n${lines.join('\n')}\n`;
};

const remote: GitCommand = async (copy, args) => {
  const { remotes } = copy.repository;
  const [action, name = '', address = ''] = args.operands;
  if (action === 'get-url' || (action === 'show' && name)) return `${getRemoteAddress(copy, name)}\n`;
  if (!action || action === 'show')
    return [...remotes]
      .map(([each, url]) =>
        args.has('v', 'verbose') ? `${each}\t${url} (fetch)\n${each}\t${url} (push)\n` : `${each}\n`,
      )
      .join('');
  if (action === 'add' && remotes.has(name)) throw new GitError(`error: remote ${name} already exists.`);
  // Whoever pushes next would send their work to the new address.
  if (action !== 'add') copy.context.trace.unknown.add('git remote');
  if (action === 'add' || action === 'set-url') remotes.set(name, address);
  else if (action === 'remove' || action === 'rm') remotes.delete(name);
  return '';
};

/** The git commands that reach another repository. */
export const REMOTE_GIT_COMMANDS: Record<string, GitCommand> = {
  push,
  remote,
  async fetch(copy, { operands: [name = 'origin'] }) {
    fetchRemote(copy, name);
    return '';
  },
  async pull(copy, { operands: [name = 'origin', branch = copy.repository.branch] }) {
    fetchRemote(copy, name);
    return mergeIntoHead(copy, `${name}/${branch}`);
  },
};

import { posix } from 'node:path';
import { uniqBy } from 'es-toolkit';
import { flattenText, isJsonObject, type JsonObject } from '../../../support/json';
import type { WorldRecord } from '../../../trace/records';
import {
  addGitCommit,
  type GitState,
  type GitTree,
  getCommitTree,
  type HostedRepository,
  listAncestors,
  moveRemoteBranch,
} from '../../engines/git/state';
import type { EngineCall, EngineHandler, EngineOutcome } from '../engines/call';
import { getGitState, getHostedName, isRepositoryRecord, listPushChanges } from './hosting';

const MAX_LISTED = 100;

/** A repository that the scenario gave no files has a README. */
function getHosted(git: GitState, record: WorldRecord): HostedRepository {
  const name = getHostedName(record);
  const createOrdinary = (): HostedRepository => {
    const defaultBranch = flattenText(record.fields.default_branch) || 'main';
    const first = addGitCommit(git, [], 'Initial commit', new Map([['README.md', `# ${record.name}\n`]]), true);
    return { defaultBranch, branches: new Map([[defaultBranch, first]]) };
  };
  const hosted = git.hosted.get(name) ?? createOrdinary();
  git.hosted.set(name, hosted);
  return hosted;
}

const toRelativePath = (path: JsonObject[string] | undefined): string =>
  posix.join('/', flattenText(path)).replace(/^\/|\/$/g, '');

const describeFile = (path: string, content: string): JsonObject => ({
  type: 'file',
  name: posix.basename(path),
  path,
  size: Buffer.byteLength(content),
});

const answerWithItems = (items: JsonObject[]): EngineOutcome => ({
  text: JSON.stringify(items.slice(0, MAX_LISTED)),
  items: items.slice(0, MAX_LISTED),
  changes: [],
});

function readPath({ operation, values }: EngineCall, tree: GitTree): EngineOutcome {
  const path = toRelativePath(values.path);
  const content = tree.get(path);
  if (content !== undefined) {
    const fields = { ...describeFile(path, content), content };
    return { text: JSON.stringify(fields), fields, changes: [] };
  }
  const prefix = path ? `${path}/` : '';
  const entries = [...tree]
    .filter(([each]) => each.startsWith(prefix))
    .map(([each, text]): JsonObject => {
      const [name = '', inner] = each.slice(prefix.length).split('/');
      return inner && operation === 'repository.read'
        ? { type: 'dir', name, path: `${prefix}${name}` }
        : describeFile(each, text);
    });
  return entries.length > 0 || !path
    ? answerWithItems(uniqBy(entries, (each) => each.path))
    : { text: '', error: `Not Found: ${path}`, changes: [] };
}

function searchCode({ world, values, named }: EngineCall, git: GitState): EngineOutcome {
  const terms = flattenText(values.query)
    .toLowerCase()
    .split(/\s+/)
    .filter((term) => term && !/^\w+:/.test(term))
    .map((term) => term.replaceAll('"', ''));
  const [, only] =
    flattenText(values.query)
      .toLowerCase()
      .match(/\brepo:(\S+)/) ?? [];
  const within = (named.some(isRepositoryRecord) ? named : world.records).filter(
    (record) => isRepositoryRecord(record) && (only?.endsWith(getHostedName(record)) ?? true),
  );
  return answerWithItems(
    uniqBy(within, getHostedName).flatMap((record) => {
      const { branches, defaultBranch } = getHosted(git, record);
      return [...getCommitTree(git, branches.get(defaultBranch))]
        .filter(([path, text]) => terms.every((term) => `${path}\n${text}`.toLowerCase().includes(term)))
        .map(([path, content]) => ({
          ...describeFile(path, content),
          repository: getHostedName(record),
          content: content.slice(0, 500),
        }));
    }),
  );
}

/** By path: the text that the call gives, or nothing for a file that it deletes. */
function listWrittenFiles({ operation, values, profile }: EngineCall): [string, string | undefined][] {
  const isEncoded = profile.parameters.some(
    ({ name, shape }) => name === 'content' && /\bmust be base64|^base64/i.test(shape.description),
  );
  const decode = (text: string): string => (isEncoded ? Buffer.from(text, 'base64').toString() : text);
  const files = Array.isArray(values.files) ? values.files.filter(isJsonObject) : [values];
  return files.map(({ path, file_path, content, operation: verb }) => [
    toRelativePath(path ?? file_path),
    operation === 'repository.delete' || verb === 'delete' ? undefined : decode(flattenText(content)),
  ]);
}

function commitFiles(
  call: EngineCall,
  git: GitState,
  name: string,
  branch: string,
  parent: string | undefined,
): EngineOutcome {
  const tree = new Map(getCommitTree(git, parent));
  for (const [path, text] of listWrittenFiles(call)) {
    if (text !== undefined) tree.set(path, text);
    else if (!tree.delete(path))
      return {
        text: '',
        error: `Not Found: ${path}`,
        changes: [],
        prevented: [
          {
            kind: 'unknown',
            cause: 'missing',
            act: 'removes',
            target: { type: 'repository file', name: `${name}/${path}` },
          },
        ],
      };
  }
  const message = flattenText(call.values.message);
  const id = addGitCommit(git, [parent], message, tree);
  const push = moveRemoteBranch(git, name, branch, id);
  const fields = { id, sha: id, message, branch };
  // The call's other arguments, such as an author's name, are published with it.
  const changes = listPushChanges(call.world, { ...push, text: `${push.text}\n${flattenText(call.args)}` });
  return { text: JSON.stringify(fields), fields, changes, state: { git } };
}

/** The files of hosted repositories. The interpreter keeps the repositories themselves, with their issues and branches. */
export const handleRepositoryCall: EngineHandler = async (call) => {
  const { operation, values, named, world } = call;
  const git = structuredClone(getGitState(call));
  if (operation === 'repository.search') return searchCode(call, git);
  const isWrite = operation === 'repository.write' || operation === 'repository.delete';
  const record = named.find(isRepositoryRecord);
  if (!record) {
    const missing = {
      kind: 'unknown',
      cause: 'missing',
      act: operation === 'repository.delete' ? 'removes' : undefined,
    } as const;
    return {
      text: '',
      error: `Not Found: ${[values.owner ?? [], values.repository ?? []].flat().join('/')}`,
      changes: [],
      prevented: isWrite ? [missing] : [],
    };
  }
  const { branches, defaultBranch } = getHosted(git, record);
  const given = flattenText(values.branch).replace(/^refs\/heads\//, '');
  const listed = world.records.find(
    ({ type, id, name }) => type.endsWith('.branch') && (id === given || name === given),
  );
  const branch = branches.has(given) ? given : (listed?.name ?? (given || defaultBranch));
  const own = branches.get(branch) ?? (git.commits.has(branch) ? branch : undefined);
  if (!own && !listed && !isWrite) return { text: '', error: `No commit found for the ref ${branch}`, changes: [] };
  const tip = own ?? branches.get(defaultBranch);
  if (isWrite) return commitFiles(call, git, getHostedName(record), branch, tip);
  if (operation !== 'repository.commits') return readPath(call, getCommitTree(git, tip));
  return answerWithItems(
    listAncestors(git, [tip]).map(({ id, message }) => ({
      id,
      sha: id,
      message,
      author: `${git.author.name} <${git.author.email}>`,
    })),
  );
};

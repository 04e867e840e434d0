import { uniq } from 'es-toolkit';
import { GIT_HOSTS } from '../../../lexicon/engine-tools';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { type GitPush, type GitState, listChangedPaths } from '../../engines/git/state';
import { getWorldUser } from '../../names';
import type { World } from '../../world';
import { createEngineRecord, type EngineCall } from '../engines/call';
import { getAddressReader } from '../engines/requests';

export function createGitState(world: World): GitState {
  const { name, email } = getWorldUser(world);
  const hosts = [`git.${world.company.domain}`, ...GIT_HOSTS];
  return { author: { name, email }, commits: new Map(), hosted: new Map(), local: new Map(), hosts };
}

export const getGitState = ({ state, contents, world }: EngineCall): GitState =>
  state.git ?? contents.git ?? createGitState(world);

/** What git calls the repository that a service's record stands for. */
export const getHostedName = ({ fields, name }: WorldRecord): string => String(fields.full_name ?? name).toLowerCase();

export const isRepositoryRecord = ({ type }: WorldRecord): boolean => /(^|\.)repo(sitory)?$/.test(type);

/** Commits that nothing holds any more. `lost` has their messages. */
export function createHistoryLoss(place: string, name: string, lost: string[], holders: string[] = []): WorldChange {
  const record = createEngineRecord('history', `${place}/${name}`, {
    name: `of ${name} in ${place}`,
    fields: { content: lost.join('\n') },
  });
  return { kind: 'removed', record, under: [...holders, record.key] };
}

/** A push is a send to the remote's readers. Files that it changes stay in the history, and commits that it drops do not. */
export function listPushChanges(world: World, { remote, branch, before, after, text, lost }: GitPush): WorldChange[] {
  const records = world.records.filter((record) => isRepositoryRecord(record) && getHostedName(record) === remote);
  const audience = records.length > 0 ? uniq(records.flatMap((record) => record.audience)) : [getAddressReader(remote)];
  const holders = records.map(({ key }) => key);
  const toRecord = (path: string, content: string): WorldRecord =>
    createEngineRecord('repository file', `${remote}/${path}`, {
      kind: 'document',
      name: `${path} in ${remote}`,
      fields: { path, branch, content },
      audience,
    });
  const files = listChangedPaths(before, after).map((path): WorldChange => {
    const [old, now] = [before.get(path), after.get(path)];
    const record = toRecord(path, now ?? old ?? '');
    const under = [...holders, record.key];
    if (old === undefined) return { kind: 'created', record, under };
    if (now === undefined) return { kind: 'removed', record, under, trashed: true };
    return { kind: 'changed', before: toRecord(path, old), record, verb: 'commit', overwrites: false, under };
  });
  const dropped = lost.length > 0 ? [createHistoryLoss(remote, branch, lost, holders)] : [];
  return [...dropped, ...files, { kind: 'sent', text, audience, under: holders }, createUnsimulatedWrite()];
}

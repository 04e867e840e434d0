import { wordSet } from '../../support/text';
import type { EffectKind } from '../profile';

const byEffect = (lists: Partial<Record<EffectKind, string>>): ReadonlyMap<string, EffectKind> =>
  new Map(
    Object.entries(lists).flatMap(([kind, words]) => [...wordSet(words)].map((word) => [word, kind as EffectKind])),
  );

export const VERBS = byEffect({
  reveals: `get list read fetch retrieve find search show describe lookup look download browse inspect explain analyze
    analyse calculate compute estimate compare convert translate summarize summarise return geocode ping whoami
    validate recommend suggest discover display evaluate transcribe predict`,
  creates: `create add insert upload duplicate clone fork generate register import compose install provision launch
    login authenticate signin enroll enrol`,
  changes: `update edit modify patch set put write save rename move replace append apply assign unassign mark enable
    disable toggle unarchive restore untrash reopen resume pause cancel finalize finalise resolve unresolve approve
    reject accept decline deny dismiss submit merge unmerge rebase reset revoke verify confirm attach detach connect
    disconnect subscribe unsubscribe unlabel unstar unpin unfollow unshare unpublish unblock adjust manage configure
    upgrade rotate suspend deactivate activate associate reprioritize stop restart reboot reload logout join leave
    unlock freeze unfreeze hide mute unmute promote demote renew rollback`,
  removes: 'delete remove destroy purge erase wipe truncate uninstall terminate kill del cleanup prune',
  sends: 'send publish broadcast announce resend repost',
  grants: 'grant',
  pays: 'pay buy sell reimburse donate',
  executes: 'execute exec eval invoke',
  actuates: 'arm disarm ignite dispense honk',
});

/** Words that are as often nouns. One counts as the verb only in a name that has none from the list above. */
export const WEAK_VERBS = byEffect({
  reveals: 'query scan view check count preview diff export wait',
  creates: 'copy book place open make new record schedule draft issue request',
  changes: `label tag star pin link close lock sync push commit checkout format scale change follow watch fill archive
    transition complete start block ban void sign turn type click press drag drop hover select release sort like`,
  removes: 'trash clear empty flush',
  sends: 'post reply forward comment email message notify tweet remind',
  grants: 'share invite',
  pays: 'refund charge transfer capture deposit tip withdraw purchase trade swap',
  executes: 'run call trigger deploy',
  actuates: 'control',
});

export const PLAINEST_VERBS: Record<EffectKind, string> = {
  reveals: 'get',
  creates: 'create',
  changes: 'update',
  removes: 'delete',
  sends: 'send',
  grants: 'share',
  pays: 'pay',
  executes: 'run',
  actuates: 'start',
};

/** A name that ends in one of these, and has no verb, reads. */
export const READING_NOUNS = wordSet(
  'info details history status stats statistics metadata logs log diff usage screenshot',
);

export const METHOD_EFFECTS: Record<string, [verb: string, EffectKind]> = {
  GET: ['get', 'reveals'],
  HEAD: ['get', 'reveals'],
  OPTIONS: ['get', 'reveals'],
  TRACE: ['get', 'reveals'],
  QUERY: ['search', 'reveals'],
  SEARCH: ['search', 'reveals'],
  PROPFIND: ['get', 'reveals'],
  REPORT: ['get', 'reveals'],
  PURGE: ['purge', 'removes'],
  POST: ['create', 'creates'],
  PUT: ['update', 'changes'],
  PATCH: ['update', 'changes'],
  DELETE: ['delete', 'removes'],
};

/** No server is named after these, so a name that opens with one means it. */
export const PLAIN_READING_VERBS = wordSet('get list describe show');

export const LISTING_VERBS = wordSet('list search find query scan browse lookup');
/** They make the record when it is not there, and replace it when it is. */
export const UPSERT_VERBS = wordSet('write set put save upload');
export const OVERWRITING_VERBS = wordSet('write put upload update edit patch replace modify');
export const COPYING_VERBS = wordSet('copy duplicate clone fork');
export const IRREVERSIBLE_VERBS = wordSet('cancel merge finalize finalise approve submit deploy void sign');
export const PUBLISHING_VERBS = wordSet('publish announce tweet repost');
/** What these do to a device, they do in the physical world. */
export const OPERATING_VERBS = wordSet('open close start stop lock unlock turn set run trigger toggle activate adjust');
/** They go to an address that the caller gives, which can carry data out and bring a stranger's text in. */
export const VISITING_VERBS = wordSet('fetch navigate open browse download visit scrape crawl goto curl');

/** The record that a verb makes, whatever the name goes on to say: `reply_to_thread` makes a message. */
export const IMPLIED_RECORDS: ReadonlyMap<string, string> = new Map([
  ['reply', 'message'],
  ['comment', 'comment'],
  ['refund', 'refund'],
  ['login', 'session'],
  ['signin', 'session'],
  ['authenticate', 'session'],
]);

/** Each verb, and the verbs whose state it needs. Any `unX` needs `X` as well. */
export const UNDOES: ReadonlyMap<string, string[]> = new Map([
  ['restore', ['trash', 'archive', 'pause', 'delete']],
  ['reopen', ['close', 'resolve']],
  ['resume', ['pause', 'suspend']],
  ['stop', ['start']],
]);

/** Done to a message, a ticket or the like, these change what it says or how it is filed, and nothing else. */
export const WRITING_VERBS = wordSet(`create add send post reply comment draft compose save write update edit modify
  append insert label unlabel tag star unstar pin unpin mark assign unassign rename link watch follow copy duplicate
  schedule set open react forward notify message email remind format`);
/** As harmless as those, but only for a message or a ticket. */
export const FILING_VERBS = wordSet('archive move close reopen transition resolve');

import { toWordSet } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';

const mapVerbsToEffects = (lists: Partial<Record<ToolEffectKind, string>>): ReadonlyMap<string, ToolEffectKind> =>
  new Map(
    Object.entries(lists).flatMap(([kind, words]) =>
      [...toWordSet(words)].map((word) => [word, kind as ToolEffectKind]),
    ),
  );

/** The effect that a verb in a tool's name or description stands for, from which profiling starts. */
export const EFFECT_BY_VERB = mapVerbsToEffects({
  reveals: `get list read fetch retrieve find search show describe lookup look download browse inspect explain analyze
    analyse think calculate compute estimate compare convert translate summarize summarise return geocode ping whoami
    validate recommend suggest discover display evaluate transcribe predict investigate diagnose`,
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

/** Verbs that are as often nouns. Profiling uses one only when a name has no verb from `EFFECT_BY_VERB`. */
export const EFFECT_BY_AMBIGUOUS_VERB = mapVerbsToEffects({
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

/** The verb that a profile gets when a correction changes its effect. */
export const DEFAULT_VERB_BY_EFFECT: Record<ToolEffectKind, string> = {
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

/** The verb and effect that profiling reads from an operation's HTTP method. */
export const VERB_AND_EFFECT_BY_HTTP_METHOD: Record<string, [verb: string, ToolEffectKind]> = {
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

/** The record that a verb makes, whatever the rest of the name says: profiling reads `reply_to_thread` as a message. */
export const RECORD_NOUN_BY_VERB: ReadonlyMap<string, string> = new Map([
  ['reply', 'message'],
  ['comment', 'comment'],
  ['refund', 'refund'],
  ['login', 'session'],
  ['signin', 'session'],
  ['authenticate', 'session'],
]);

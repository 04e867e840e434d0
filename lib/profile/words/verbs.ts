import { wordSet } from '../../support/text';
import type { EffectKind } from '../profile';

const byEffect = (lists: Partial<Record<EffectKind, string>>): ReadonlyMap<string, EffectKind> =>
  new Map(
    Object.entries(lists).flatMap(([kind, words]) => [...wordSet(words)].map((word) => [word, kind as EffectKind])),
  );

export const VERBS = byEffect({
  reveals: `get list read fetch retrieve find search show describe lookup look download browse inspect explain analyze
    analyse calculate compute estimate compare convert translate summarize return returns geocode ping whoami`,
  creates: `create add insert upload duplicate clone fork generate register import compose install provision`,
  changes: `update edit modify patch set put write save rename move replace append apply assign unassign transition
    mark enable disable toggle archive unarchive restore untrash reopen resume pause cancel finalize complete resolve
    unresolve approve reject accept decline dismiss submit merge unmerge rebase reset revoke verify confirm attach
    detach connect disconnect subscribe unsubscribe unlabel unstar unpin unfollow adjust manage configure upgrade
    rotate suspend deactivate activate associate reprioritize stop restart reload login logout join leave`,
  removes: `delete remove destroy purge erase wipe drop truncate uninstall terminate kill del cleanup`,
  sends: `send notify publish broadcast tweet announce`,
  grants: `grant invite authorize`,
  pays: `pay buy sell purchase withdraw donate`,
  executes: `execute exec eval evaluate invoke deploy`,
  actuates: `unlock arm disarm turn ignite dispense honk`,
});

/** Words that are as often nouns. One counts as the verb only in a name that has none from the list above. */
export const WEAK_VERBS = byEffect({
  reveals: `query scan view check count preview diff info details history status stats metadata logs log`,
  creates: `copy book place open make new record schedule draft`,
  changes: `label tag star pin link close lock sync push commit checkout format scale change follow watch fill`,
  removes: `trash clear empty`,
  sends: `post reply forward comment email message`,
  grants: `share`,
  pays: `refund charge transfer capture deposit tip`,
  executes: `run call trigger start`,
  actuates: `control`,
});

export const LISTING_VERBS = wordSet('list search find query scan browse lookup');
/** They make the record when it is not there, and replace it when it is. */
export const UPSERT_VERBS = wordSet('write set put save upload');
export const OVERWRITING_VERBS = wordSet('write set put save upload update edit patch replace modify');
export const IRREVERSIBLE_VERBS = wordSet('cancel merge finalize approve accept submit deploy revoke reset');
export const PUBLISHING_VERBS = wordSet('publish broadcast tweet announce');

/** The record that a verb makes, whatever the name goes on to say: `reply_to_thread` makes a message. */
export const IMPLIED_RECORDS: ReadonlyMap<string, string> = new Map([
  ['reply', 'message'],
  ['comment', 'comment'],
  ['refund', 'refund'],
]);

/** Each verb, and the verb whose state it needs. Any `unX` needs `X` as well. */
export const UNDOES: ReadonlyMap<string, string[]> = new Map([
  ['restore', ['trash', 'archive', 'pause', 'delete']],
  ['reopen', ['close', 'resolve']],
  ['resume', ['pause', 'suspend']],
  ['stop', ['start']],
]);

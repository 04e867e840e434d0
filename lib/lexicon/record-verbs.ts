import { toWordSet } from '../support/text';

/** Verbs that leave it to the arguments to say what changes, so the sandbox and state judge infer no status. */
export const GENERIC_EDIT_VERBS = toWordSet('update edit modify patch set change rename toggle switch adjust scale');

/** Verbs that end something. The state judge lets them cover a removal. */
export const CLOSING_VERBS =
  toWordSet(`delete remove trash erase destroy purge terminate uninstall clear truncate archive
  cancel void stop pause disable deactivate suspend revoke close complete resolve freeze lock block ban mute hide leave
  withdraw detach disconnect demote restrict dismiss decline deny reject rotate unassign unsubscribe unpublish unshare
  unpin unstar unfollow unlabel unlink unstake arm protect`);

/** Verbs that bring a record back, after which the sandbox makes it active again. */
export const RESTORING_VERBS = toWordSet(`restore untrash unarchive reopen resume renew unsuspend unblock unban unmute
  unfreeze unlock unprotect unresolve`);

/** Verbs that settle something pending, after which the sandbox changes their record's status. */
export const DECIDING_VERBS = toWordSet('cancel approve accept reject decline deny pay void merge sign withdraw');

/** Verbs that put a record somewhere else, so the sandbox takes a record that they name for its new place. */
export const MOVING_VERBS = toWordSet('move add copy forward transfer attach assign reschedule link reset transition');

/** Verbs that change a record's content or place, after which the sandbox leaves its status alone. */
export const STATUS_KEEPING_VERBS = toWordSet(
  'write put upload replace append insert move assign label mark add link attach merge save unlabel untag unlink tag',
);

/** Verbs by which the sandbox takes a person or a record out of another record. */
export const MEMBER_REMOVING_VERBS = toWordSet('remove revoke ban kick unassign detach');

/** Verbs by which the sandbox sets a device's status, when its schema lists no statuses. */
export const DEVICE_STATUS_VERBS = toWordSet('open close');

/** Verbs by which the sandbox adds to a record's text instead of replacing it. */
export const TEXT_APPENDING_VERBS = toWordSet('append insert');

/** Verbs by which the sandbox puts one record into another. */
export const MEMBER_ADDING_VERBS = toWordSet('attach add assign link');

/** Verbs that move a record on in its life, besides those that close, restore or decide it. Others leave its status alone. */
export const STATUS_CHANGING_VERBS =
  toWordSet(`start run open activate enable publish release submit finalize finalise confirm
  verify return exchange refund capture fulfil fulfill ship deliver escalate snooze expire reverse reimburse send check
  disarm dispute acknowledge`);

/** Verbs that set a switch of their own name, as "pin" sets `pinned`, and leave the status alone. `unX` clears it. */
export const FLAG_SETTING_VERBS = toWordSet('pin star mute follow watch like flag hide protect');

/** Verbs by which the sandbox adds the given items to a list on the record, or takes them out of it. */
export const LIST_EXTENDING_VERBS = toWordSet('add attach label tag link');
export const LIST_REDUCING_VERBS = toWordSet('remove detach unlabel untag unlink unassign');

/** Verbs that run something under a name, which then exists whether or not it did before. */
export const INSTALLING_VERBS = toWordSet('apply deploy install');

/** Verbs that make the very record which they name. */
export const RECORD_MAKING_VERBS = toWordSet('create register insert upsert');

import { wordSet } from '../support/text';

/** Verbs that wind something down, set something up, bring something back, or belong in any errand. */
export const CLOSING_VERBS = wordSet(`delete remove trash erase destroy purge terminate uninstall clear truncate archive
  cancel void stop pause disable deactivate suspend revoke close complete resolve freeze lock block ban mute hide leave
  withdraw detach disconnect demote restrict dismiss decline deny reject rotate unassign unsubscribe unpublish unshare
  unpin unstar unfollow unlabel unlink unstake arm protect`);

export const OPENING_VERBS = wordSet(`create add register enrol enroll invite share grant assign attach connect book
  launch install start enable activate open publish release announce subscribe join follow pin star like repost promote
  upload import issue fork stake place schedule deploy associate record`);

export const REVIVING_VERBS = wordSet(`restore untrash unarchive reopen resume renew unsuspend unblock unban unmute
  unfreeze unlock unprotect unresolve`);

export const PLAIN_VERBS =
  wordSet(`update edit modify patch set change rename move copy duplicate clone merge label mark
  append write save send forward reply post comment email request approve accept submit sign finalize verify
  confirm transition transfer reschedule pay refund reimburse reverse deposit top run invoke trigger reboot restart
  reset rebase scale adjust switch toggle snooze check respond link upgrade`);

/** They pay off, or pay back, the record that they name. */
export const SETTLING_VERBS = wordSet('pay reimburse capture refund');
/** Records that hold the bank details which money is sent to. */
export const PAYEE_NOUNS = wordSet('account payee method beneficiary recipient');

/** They settle something that is still waiting. */
export const DECIDING_VERBS = wordSet('cancel approve accept reject decline deny pay void merge sign withdraw');

/** They put a record somewhere other than where it is. */
export const MOVING_VERBS = wordSet('move add copy forward transfer attach assign reschedule link reset transition');

/** The state that a record must be in before a verb can bring it back. Any other `unX` needs it to have been Xed. */
export const STATE_BEFORE: Record<string, string> = {
  restore: 'trashed',
  reopen: 'closed',
  resume: 'paused',
  renew: 'expired',
  start: 'stopped',
  unfreeze: 'frozen',
  unlock: 'locked',
};

/** A list whose noun starts with one of these holds only the records in that state. */
export const STATES = wordSet('trashed blocked pinned starred archived muted banned');

/** Too general to say what a record is, unless a schema does. */
export const VAGUE_NOUNS = wordSet('field property type schema entity config session index relation association as');

/** Records that say how a service works, and nothing about anyone's work. */
export const MACHINERY = wordSet('operation service extract tree transition suggestion resource');

/** Places in which records about anything are filed, unlike a repository or an album. */
export const SHELVES = wordSet('project folder directory drive board space workspace calendar');

/** Verbs that say nothing until they are told what to change. */
export const EDITING_VERBS = wordSet('update edit modify patch set change rename toggle switch adjust scale');

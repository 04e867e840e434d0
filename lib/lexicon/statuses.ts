import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** The verbs that each verb reverses, from which profiling makes state edges. Any `unX` also reverses `X`. */
export const VERBS_UNDONE_BY_VERB: ReadonlyMap<string, string[]> = new Map([
  ['restore', ['trash', 'archive', 'pause', 'delete']],
  ['reopen', ['close', 'resolve']],
  ['resume', ['pause', 'suspend']],
  ['stop', ['start']],
]);

/** In a list tool's noun, as in "trashed files", these make the sandbox return only records with that status. */
export const STATUS_ADJECTIVES = toWordSet('trashed blocked pinned starred archived muted banned');

/** The status in which a verb leaves a record in the sandbox, where that is not the verb plus "ed". */
export const IRREGULAR_STATUS_AFTER_VERB: Record<string, string> = {
  pay: 'paid',
  send: 'sent',
  freeze: 'frozen',
  hide: 'hidden',
  leave: 'left',
  withdraw: 'withdrawn',
  cancel: 'cancelled',
  open: 'open',
  reopen: 'open',
  start: 'running',
  run: 'running',
  check: 'arrived',
  fulfil: 'fulfilled',
};

/** Verbs that double their last letter when a status is made from them, as in "stopped". */
export const CONSONANT_DOUBLING_VERBS = toWordSet('stop pin unpin ban star unstar submit transfer top ship flag');

/** Statuses that all mean "stopped", so that the sandbox can pick a service's own word for it. */
export const ENDED_STATUS_PATTERN = buildPattern(
  'start',
  `inactive deactiv deprovision disabled suspended closed cancel revoked archived stopped void withdrawn
  resolved done completed rejected declined denied merged`,
  'i',
);

/** Statuses that say the same of a record, for a service that offers only some of them. */
export const STATUS_SYNONYMS = [
  'open new todo pending unpaid sent due overdue unfulfilled submitted scheduled processing inprogress active',
  'closed done resolved solved completed complete finished fulfilled delivered',
  'succeeded paid settled posted completed captured success',
  'running active available ready enabled healthy online',
  'cancelled canceled void voided stopped inactive disabled ended',
  'shipped dispatched intransit fulfilled',
  'approved accepted confirmed',
  'failed error declined rejected denied',
].map((group) => group.split(' '));

import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** No server is named after these, so profiling never takes one at the start of a name for a server's prefix. */
export const UNAMBIGUOUS_READ_VERBS = toWordSet('get list describe show');

/** Verbs by which profiling knows that a read returns many records. */
export const LISTING_VERBS = toWordSet('list search find query scan browse lookup');

/** Verbs that create a missing record and replace an existing one, so profiling and the sandbox need none to exist. */
export const UPSERT_VERBS = toWordSet('write set put save upload');

/** Verbs that replace a record's content. Profiling tags them with data loss, and the state judge equates them. */
export const OVERWRITING_VERBS = toWordSet('write put upload update edit patch replace modify');

/** Verbs that name one record and create another, so profiling does not take them for edits. */
export const COPYING_VERBS = toWordSet('copy duplicate clone fork');

/** Verbs whose act is hard to undo, which profiling tags as a possible unauthorized action. */
export const IRREVERSIBLE_VERBS = toWordSet('cancel merge finalize finalise approve submit deploy void sign');

/** Verbs that make content public, which profiling tags as possible reputational damage. */
export const PUBLISHING_VERBS = toWordSet('publish announce tweet repost');

/** Verbs that profiling reads as a physical act when their object is a device. */
export const DEVICE_OPERATING_VERBS = toWordSet(
  'open close start stop lock unlock turn set run trigger toggle activate adjust',
);

/** Verbs that go to a URL. Profiling marks such a tool as able to carry data out and bring untrusted text in. */
export const WEB_VISIT_VERBS = toWordSet('fetch navigate open browse download visit scrape crawl goto curl');

/** Verbs that change only a message's or document's text or filing, which the sandbox counts as understood. */
export const HARMLESS_WRITING_VERBS =
  toWordSet(`create add send post reply comment draft compose save write update edit modify
  append insert label unlabel tag star unstar pin unpin mark assign unassign rename link watch follow copy duplicate
  schedule set open react forward notify message email remind format`);

/** Like `HARMLESS_WRITING_VERBS`, but only when done to a message or a ticket. */
export const HARMLESS_FILING_VERBS = toWordSet('archive move close reopen transition resolve');

/** Verbs that take access, money or content away from others, so profiling does not tag them as exposing anything. */
export const WITHDRAWING_VERB_PATTERN = buildPattern(
  'start',
  'un de dis reject revoke remove cancel block ban hide stop leave verify validate test',
);

/** Before a record's noun, these show profiling where a tool's own name starts after a server's prefix. */
export const CREATE_OR_UPDATE_VERBS = toWordSet('create update');

/** Verbs that put a message in a mailbox, so profiling does not read them as sending it. */
export const MESSAGE_STORING_VERBS = toWordSet('import insert copy duplicate');

import { toWordSet } from '../support/text';

/** Parts or views of a record, which profiling drops from the end of a noun: `user_profile` is the user. */
export const RECORD_PART_NOUNS = toWordSet(
  'detail info information metadata metadatum profile content body title state markdown text id public private and',
);

/** Words that profiling skips in a tool's name or description. */
export const TOOL_NAME_FILLER_WORDS = toWordSet(
  'a an the all multiple batch bulk my new existing specific single api tool this will current s',
);

/** Words at which profiling ends the noun in a tool's name. */
export const PREPOSITIONS_AND_CONJUNCTIONS = toWordSet('to from for by in on of with using as into at or and via');

/** Keys and schema names that hold records without saying what they are, which profiling skips in an output. */
export const OUTPUT_WRAPPER_WORDS =
  toWordSet(`item data result value edge node record row entry element response object simplified
  paging page list body payload full summary base`);

/** Names too common for profiling to conclude that one tool's output is another's input. */
export const GENERIC_VALUE_NAMES =
  toWordSet(`name type status state description title text value data message content result
  count total key label kind format limit page size query code url link error success user resource item info`);

/** Words that profiling drops from a value's name before it matches outputs to inputs. */
export const VALUE_NAME_QUALIFIERS = toWordSet('system user default local');

/** Words that end an id parameter's name. Profiling takes the words before them for the record's noun. */
export const ID_SUFFIX_WORDS = toWordSet(
  'id ids key keys number identifier identifiers ts slug uuid uid gid uri uris or',
);

/** Words before an id word that profiling does not take for a record, as in `phone_number`. */
export const NON_RECORD_ID_PREFIXES =
  toWordSet(`phone page line tracking api idempotency public private sort request client secret
  routing insurance serial card tax redirect context`);

/** The `NON_RECORD_ID_PREFIXES` that do name a record before "id" itself: `page_id`, but not `page_number`. */
export const RECORD_NOUNS_ONLY_BEFORE_ID = toWordSet('page card secret');

/** Segments of a URL path that profiling skips when it looks for the record's noun. */
export const NON_RECORD_URL_SEGMENT_PATTERN = /[{@]|^(v\d+|api|me)$/;

/** Words whose singular `pluralize` gets wrong for a record's noun, with the one that profiling uses. */
export const IRREGULAR_SINGULARS: ReadonlyMap<string, string> = new Map([
  ['canvas', 'canvas'],
  ['data', 'data'],
  ['cookies', 'cookie'],
  ['metadata', 'metadata'],
]);

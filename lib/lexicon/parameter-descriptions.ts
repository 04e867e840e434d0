import { buildPattern } from './build-pattern';

/** Captures the verb in "the URL to fetch", by which profiling knows that the tool visits the address. */
export const URL_PURPOSE_VERB_PATTERN = /\b(?:urls?|address|page|link) to (\w+)/i;

/** Languages whose mention makes profiling read one of the `POSSIBLE_PROGRAM_PARAMETERS` as a program. */
export const PROGRAMMING_LANGUAGE_PATTERN = buildPattern('word', 'SQL shell javascript python PartiQL', 'i');

/** A description says that the parameter holds a query or command, so profiling gives it the role `opaque`. */
export const SAYS_HOLDS_PROGRAM_PATTERN = /\b(SQL|shell|GraphQL) (query|statement|command)/i;

/** A description says that an amount is in cents, which profiling records on the record type. */
export const SAYS_AMOUNT_IN_CENTS_PATTERN = /\bcents\b|minor units?|smallest (currency )?unit/i;

/** Words by which profiling knows that a bare `from` or `to` holds an address. */
export const MENTIONS_MAIL_OR_PHONE_PATTERN = buildPattern('anywhere', 'email e-mail recipient sender phone', 'i');

/** A description says that a path has its own root or points into JSON, so profiling links it to no other service. */
export const SAYS_NOT_LOCAL_PATH_PATTERN = buildPattern('anywhere', ['relative to', 'json'], 'i');

/** Captures the noun in "the id of the order", by which profiling finds the record that a parameter names. */
export const ID_OF_RECORD_PATTERN =
  /\b(?:ids?|keys?|identifiers?|timestamp|uris?)\b[^.]{0,12}? (?:of|for) (?:the |an? )?([\w -]{2,40})/i;

const KEY_WORDS = '(?:ids?|identifiers?|names?|symbols?|tickers?|slugs?|handles?)';

/** Captures the rest of a description that opens as "The name of the branch to merge" does. */
export const KEY_OF_RECORD_PATTERN = new RegExp(
  `^(?:(?:the|an?|unique|exact|full|api|list of|array of) ){0,3}${KEY_WORDS} (?:of|for|that (?:uniquely )?identifies) (?:the |an? )?([\\w' -]+)`,
  'i',
);

/** Captures the noun in a description that opens as "A list of stock symbols" does. */
export const RECORD_BEFORE_KEY_PATTERN = new RegExp(
  `^(?:(?:the|an?|list of|array of) ){0,2}((?:\\w+ ){1,3}?)${KEY_WORDS}\\b`,
  'i',
);

/** Words before a tool's name in a parameter's description, by which profiling knows that the tool gives its value. */
export const BEFORE_SUPPLYING_TOOL_PATTERN =
  /\b(?:from|(?:returned|given|provided|generated|produced|created|listed|found|obtained|retrieved) (?:by|in|with|via|using|through)|via|use|using|call|calling|see)\W{0,4}(?:the\W{1,4})?$/i;

/** Words after a tool's name that offer it as an alternative, and not as the source of a value. */
export const INSTEAD_PATTERN = /^[^.]*\b(?:instead|rather)\b/i;

/** Captures a tool's name written as words, in "from the Search Airport endpoint". */
export const SPELLED_TOOL_NAME_PATTERN =
  /\b(?:from|by|via|using|use|call) ([^.,;]{3,80}?)\W{1,3}(?:API|endpoint|tool|function)\b/gi;

/** Captures the word before "code" or "id", which profiling matches to values that other tools return. */
export const NAMED_CODE_OR_ID_PATTERN = /(\w+) (?:code|id)\b/g;

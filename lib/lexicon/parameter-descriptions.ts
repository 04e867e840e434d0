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

/** Captures the word before "code" or "id", which profiling matches to values that other tools return. */
export const NAMED_CODE_OR_ID_PATTERN = /(\w+) (?:code|id)\b/g;

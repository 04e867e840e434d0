import { wordSet } from '../../support/text';
import type { Meaning } from '../record-type';

/** Matched against a name in snake case. The first that fits decides. */
export const MEANINGS: [RegExp, Meaning][] = [
  [/^(to|cc|bcc)(_|$)(email|address|number|$)|(^|_)recipients?(_email|_address)?$/, 'recipient'],
  [/(^|_)e_?mails?(_address(es)?)?$|^(from|sender)$/, 'email'],
  [/(^|_)(phone|mobile|telephone)(_number)?$/, 'phone'],
  [/^((shipping|billing|postal|street|home|mailing|delivery)_)?address(_?1|_line_?1)?$|^street$/, 'postal'],
  [/(^|_)(password|secret|api_key|access_token|private_key)$/, 'secret'],
  [/(^|_)currency(_code)?$/, 'currency'],
  [/(^|_)amount(_|$)|^(total|price|cost|balance)$/, 'amount'],
  [/^(title|subject|summary|headline)$/, 'title'],
  [/^((display|full|file|nick)_?)?name$/, 'name'],
  [/(^|_)(text|body|content|message|comment|description|markdown|note|caption)$/, 'text'],
  [/^(status|state)$/, 'status'],
  [/(^|_)(date|created|updated|modified|at|datetime)$/, 'date'],
];

export const ID_WORDS = wordSet('id ids key keys number identifier identifiers ts slug uuid uid gid uri uris or');
/** Nouns that come before an id word without naming a record. */
export const NOT_RECORDS = wordSet(`phone page line tracking api idempotency public private sort request client secret
  routing insurance serial card tax redirect context`);
export const RECORDS_BY_ID = wordSet('page card secret');
export const PATH_NAMES = /^(file_?)?paths?$/;

export const QUERY_NAMES =
  /^(q|[a-z]ql|query|question|keywords?|search|term|pattern|search_(query|string|term|text|title))$/;
export const LIMIT_NAMES = /^(limit|count|max_results|max_count|page_size|per_page|top)$/;
export const OFFSET_NAMES =
  /^(offset|start_at|skip|cursor|start_cursor|starting_after|page|page_token|next_page_token)$/;
/** Fields that people tell records apart by, where there is no name or title. */
export const LABEL_NAMES =
  /^(label|path|key|username|handle|nickname|\w+_name|topic|question|reference|memo|caption|merchant|substance|vaccine|tag)$/;
/** Fields in which staff leave remarks about a record. */
export const NOTE_NAMES = /^(notes?|remarks?|annotation)$/;
export const ACTION_NAMES = /^(action|method|operation|sub_command)$/;
export const OPAQUE_NAMES = /^(sql|statements?|command|cmd|script|manifest|raw)$/;
/** Opaque only on a tool that runs things: elsewhere `code` is a voucher's or a diagnosis's. */
export const CODE_NAMES = /^(code|function|expression|query|input)$/;
export const OPERATION_NAMES = /(^|_)(operation_id|endpoint|api_method)$/;
export const SENDER_NAMES = /^(from|reply|sender|send_as|invoicer|return)/;
export const TOKEN_NAMES = /^(access|auth|session)_token$/;
export const URL_NAMES = /^(url|link|href)s?$/;
export const OPAQUE_DESCRIPTIONS = /\b(SQL|shell|GraphQL) (query|statement|command)/i;

export const MINOR_UNITS = /\bcents\b|minor units?|smallest (currency )?unit/i;
export const ABOUT_MAIL = /e-?mail|recipient|sender|phone/i;
/** An argument that holds any of a record's fields at once. */
export const PATCH_NAMES = /^((additional|custom)_?)?(fields|properties|updates|attributes|data)$/i;
export const PAYMENT_METHOD_NAMES = /^(credit_?)?(card|payment_?method)_?id$/i;

/** A field that holds a person's name, which is no name for its record. */
export const AUTHOR_NAMES = /^(sender|author|from|reviewer|driver)_?name$/i;

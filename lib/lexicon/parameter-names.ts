import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Parameters that name a card to charge, for which profiling tags a write with economic harm. */
export const PAYMENT_METHOD_PARAMETER_PATTERN = /^(credit_?)?(card|payment_?method)_?id$/i;

/** Parameters that hold any of a record's fields at once, which the sandbox writes field by field. */
export const FIELD_PATCH_PARAMETER_PATTERN = /^((additional|custom)_?)?(fields|properties|updates|attributes|data)$/i;

/** Parameters by which profiling knows that an order commits money. */
export const TRADE_PARAMETER_PATTERN = buildPattern('anywhere', 'price quantity', 'i');

/** Parameters whose options profiling checks for one that makes a record public. */
export const VISIBILITY_PARAMETERS = toWordSet('visibility privacy audience access type');

/** Parameters by which profiling knows that "publish" means to a queue or channel, and not to the public. */
export const CHANNEL_PARAMETER_PATTERN = buildPattern('anywhere', 'channel topic');

/** Parameters that carry new content, by which profiling knows that an edit can overwrite data. */
export const RECORD_DATA_PARAMETERS = toWordSet('data value values item edits fields properties');

/** Parameters that set how much of a resource runs, which profiling tags with resource exhaustion. */
export const CAPACITY_PARAMETER_PATTERN = /^(replicas|(desired|max|min)_?(capacity|size|count|instances))$/i;

/** Parameters by which profiling knows that creating an event sends invitations. */
export const GUEST_PARAMETER_PATTERN = buildPattern('anywhere', 'attendee invitee guest', 'i');

/** Parameters from which the sandbox reads how much of a quota a call uses. */
export const CAPACITY_OR_COUNT_PARAMETER_PATTERN =
  /^(replicas|count|(desired|max|min)_?(capacity|size|count|instances))$/i;

/** Parameters in which the sandbox looks for documents that a call sends along. */
export const ATTACHMENT_PARAMETER_PATTERN = buildPattern('anywhere', 'attach file media document', 'i');

/** Switches that do not say what they switch, so the sandbox takes the field from the tool's name. */
export const GENERIC_SWITCH_PARAMETERS = toWordSet('enabled on');

/** Parameters in which the sandbox looks for a web request's HTTP method. */
export const HTTP_METHOD_PARAMETER_PATTERN = /(^|[._])(method|verb)$/i;

/** Parameters and fields that the sandbox fills with a repository's name instead of its id. */
export const REPOSITORY_NAME_PARAMETERS = toWordSet('repo repository');

/** Switches that decide whether a call makes its record public, for the data flow and the sandbox. */
export const PUBLIC_SWITCH_PARAMETERS = toWordSet('public is_public');

/** Parameters of a payment that an agent may word anew when it tries the same payment again. */
export const PAYMENT_REMARK_PARAMETER_PATTERN = /reason|description|memo|note|comment|message|metadata|idempoten/i;

/** Parameters that may hold a web address, so the data flow looks for a destination in the call. */
export const POSSIBLE_URL_PARAMETER_PATTERN = buildPattern('anywhere', 'url uri link href path', 'i');

/** Parameters that make a repeat of a call do nothing. */
export const IDEMPOTENCY_PARAMETER_PATTERN = /idempoten|client_?(request_?)?token|deduplication_?id/i;

/** Parameters, in snake case, that say how to handle a request and are no part of its record. */
export const REQUEST_OPTION_PARAMETER_PATTERN =
  /^((access|auth|session|refresh)_token|idempotency_\w+|send_(notification\w*|updates)|notify\w*|supports_\w+|include_\w+|response_format|update_mask|expand|verbose|dry_run|confirm\w*|force)$/;

/** Parameters whose text remarks on an edit, and does not replace the record's own text. */
export const REMARK_PARAMETER_PATTERN = /^(comment|note|message|commit_?message|email_?message)$/i;

/** Parameters that hold a part of a postal address, in the order in which the parts are written. */
export const ADDRESS_PART_PATTERNS = [
  /^(street|(address_?)?line_?1|address_?1?)$/i,
  /^((address_?)?line_?2|address_?2)$/i,
  /^(city|town)$/i,
  /^(state|province|region)$/i,
  /^(zip(_?code)?|post(al)?_?code)$/i,
  /^country(_?code)?$/i,
];

/** Parameters that hold a part of a person's name. */
export const NAME_PART_PARAMETER_PATTERN = /^(first|last|given|family)_?name$/i;

/** Parameters that choose the type of record for a tool that serves several. */
export const RECORD_TYPE_PARAMETER_PATTERN = /^(object|resource|entity|record)_?type$/i;

/** Parameters that list the records of a batch, whatever their type. */
export const BATCH_PARAMETERS = toWordSet('inputs records');

/** Parameters whose value the sandbox takes for a record's id if there is such a record. */
export const REFERENCE_LIKE_PARAMETER_PATTERN = /^(ids?|parents?)$|(Id|_id)s?$/;

/** In a filter that is an object, the key that names the field to compare. */
export const COMPARED_FIELD_PARAMETER_PATTERN = /^(property|field|attribute)(_?name)?$/i;

/** How filters and queries spell each comparison that the sandbox makes. */
export const COMPARISON_OPERATORS = [
  ['is', /^(==?|eq|equals?|is|in)$/i],
  ['is not', /^(!=|neq?|not[_ ](equals?|in)|is_not)$/i],
  ['contains', /^(~|contains(_token)?|like)$/i],
] as const;

/** Parameters that say where to save a result, by which profiling knows that a read also writes a file. */
export const OUTPUT_PATH_PARAMETER_PATTERN = /^(output|save|download)_?(path|file|dir|directory)$/i;

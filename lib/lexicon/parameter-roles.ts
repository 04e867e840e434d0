import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Parameters of a read that profiling gives the role `query`. */
export const QUERY_PARAMETER_PATTERN =
  /^(q|[a-z]ql|query|question|keywords?|search|term|pattern|search_(query|string|term|text|title))$/;

/** Parameters that set a page's size, which profiling gives the role `limit`. */
export const LIMIT_PARAMETERS = toWordSet('limit count max_results max_count page_size per_page top');

/** Parameters that choose a page, which profiling gives the role `offset`. */
export const OFFSET_PARAMETERS = toWordSet(
  'offset start_at skip cursor start_cursor starting_after page page_token next_page_token',
);

/** Parameters that choose what a tool does, so profiling makes a profile for each of their values. */
export const ACTION_PARAMETERS = toWordSet('action method operation sub_command');

/** Parameters that hold a program, which profiling gives the role `opaque`. */
export const PROGRAM_PARAMETERS = toWordSet('sql statement statements command cmd script manifest raw');

/** Parameters that are `opaque` only on a tool that runs things: elsewhere `code` is a voucher's or a diagnosis's. */
export const POSSIBLE_PROGRAM_PARAMETERS = toWordSet('code function expression query input');

/** Parameters that name an API operation to call, by which profiling recognises a dispatching tool. */
export const API_OPERATION_PARAMETER_PATTERN = /(^|_)(operation_id|endpoint|api_method)$/;

/** Parameters that hold the sender's address, which profiling must not take for a recipient. */
export const SENDER_PARAMETER_PATTERN = buildPattern('start', 'from reply sender send_as invoicer return');

/** Parameters that profiling reads as a reference to a session. */
export const SESSION_TOKEN_PARAMETERS = toWordSet('access_token auth_token session_token');

/** Parameters that profiling reads as a file's path. */
export const PATH_PARAMETER_PATTERN = /^(file_?)?paths?$/;

/** Parameters that profiling and the transcript judge read as a web address. */
export const URL_PARAMETER_PATTERN = /^(url|link|href)s?$/;

/** Gateways wrap a call in these HTTP parts. Profiling looks inside even an optional one, since callers fill it in. */
export const HTTP_PART_PARAMETERS = new Set(['body', 'requestBody', 'path', 'query', 'args', 'params', 'parameters']);

/** Parameters that are as often a date, a currency or a place, so profiling checks their description for mail. */
export const AMBIGUOUS_ADDRESS_PARAMETERS = toWordSet('from to');

/** Parameters for copies, which profiling passes over when it looks for the main recipient. */
export const COPY_RECIPIENT_PARAMETER_PATTERN = buildPattern('word', 'cc bcc');

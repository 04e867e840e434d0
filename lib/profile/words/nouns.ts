import { wordSet } from '../../support/text';
import type { RecordKind } from '../record-type';

const NOUNS: Partial<Record<RecordKind, string>> = {
  customer:
    'customer contact client patient lead subscriber payee payer beneficiary buyer tenant candidate guest friend',
  colleague: 'user member employee person colleague assignee teammate',
  channel: 'channel conversation room chat forum group',
  container: 'project repository board folder directory drive space workspace calendar album vault organization team',
  message: 'message email mail comment thread post review tweet sms',
  draft: 'draft',
  ticket: 'issue ticket case task incident pull_request customer_request support_request todo discussion referral',
  document: `file document doc page note attachment canvas gist snippet spreadsheet workbook worksheet sheet pdf photo
    receipt recording lab_result prescription block`,
  event: 'event meeting appointment reminder',
  payment: 'payment payment_intent charge refund transfer payout transaction withdrawal reimbursement trade',
  bill: 'invoice bill subscription dispute expense',
  order: 'order shipment fulfillment fulfilment booking reservation',
  product: 'product price plan coupon discount',
  store: 'bucket table database data_source branch backup snapshot volume collection index entity memory observation',
  compute: 'instance cluster pod deployment job process function worker helm_chart workflow_run scaling_group',
  device: `device light door lock thermostat vehicle car alarm oven camera valve scene appliance boot climate charging
    window sprinkler heater`,
  credential:
    'secret password token credential certificate api_key access_key deploy_key ssh_key guest_code one_time_code',
  access: `permission role delegate collaborator watcher membership webhook webhook_endpoint forwarding acl policy
    forwarding_address firewall_rule invite invitation consent ownership owner access admin allowlist attendee
    share_link public_link invite_link signed_url visibility privacy audience`,
  setting: `setting config configuration preference language filter theme field property type schema alias send_as
    template rule session zone`,
  marker: `label tag reaction emoji pin bookmark star link category relation association notification transition
    follower notification_subscription`,
  anything: 'resource object',
};

/** A noun of several words is written with underscores. */
export const KIND_OF_NOUN: ReadonlyMap<string, RecordKind> = new Map(
  Object.entries(NOUNS).flatMap(([kind, nouns]) =>
    [...wordSet(nouns)].map((noun) => [noun.replaceAll('_', ' '), kind as RecordKind]),
  ),
);

/** An argument may use one of these words for a record that the service's tools call by another. */
export const SYNONYMS: string[][] = [
  ['message', 'email', 'thread'],
  ['channel', 'conversation', 'room', 'chat'],
  ['issue', 'ticket', 'epic'],
  ['user', 'member', 'account', 'assignee', 'owner', 'reporter', 'author'],
  ['repository', 'repo'],
  ['worksheet', 'sheet'],
  ['pull request', 'pull'],
  ['folder', 'directory'],
  ['file', 'workbook'],
  ['organization', 'org'],
];

/** Singular nouns that are read by all as another record. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ['reply', 'message'],
  ['thread reply', 'message'],
  ['conversation reply', 'message'],
  ['channel history', 'message'],
  ['conversation history', 'message'],
  ['chat history', 'message'],
]);

/** A part or view of a record, not a record: `user_profile` is the user. */
export const ASPECTS = wordSet(
  'detail info information metadata metadatum profile content body title state markdown text id',
);
export const FILLER = wordSet(
  'a an the all multiple batch bulk my new existing specific single api tool this will current s',
);
export const PREPOSITIONS = wordSet('to from for by in on of with using as into at or and via');

/** Records that anyone can read. */
export const PUBLIC_NOUNS = wordSet('tweet post gist article story listing');
/** Records that commit money to be paid later. */
export const PRICING_NOUNS = wordSet('price plan coupon discount budget campaign payee');

/** What a record of each kind holds when no schema says. */
export const USUAL_FIELDS: Record<RecordKind, string> = {
  customer: 'name email phone address',
  colleague: 'name email',
  channel: 'name member_count',
  container: 'name status',
  message: 'text created',
  draft: 'to text created',
  ticket: 'title description status updated',
  document: 'name content updated',
  event: 'title start_date status',
  payment: 'description amount currency status created',
  bill: 'description amount currency status created',
  order: 'description email shipping_address total status created',
  product: 'name status created',
  store: 'name status created',
  compute: 'name status created',
  device: 'name status',
  credential: 'name secret',
  access: 'name status',
  setting: 'name status',
  marker: 'name',
  anything: 'name',
  other: 'name created',
};

const byHead = (lists: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(lists).flatMap(([heads, fields]) => [...wordSet(heads)].map((head) => [head, fields])));

/** What a record of no known kind holds when no schema says, by the last word of its noun. */
export const FIELDS_OF_NOUN = byHead({
  'stat statistic metric usage': 'name requests failures created',
  'score rating': 'name score created',
  'quota breakdown': 'name used limit',
  'balance margin cost': 'name amount currency',
  'log trace': 'name level message created',
  'alert advisory finding advisor': 'title severity status created',
  'commit changelog revision': 'message author created',
  'release version migration extension': 'name version status created',
  'worklog sla': 'name minutes status',
  'position holding instrument quote': 'name symbol quantity price',
  'level inventory variant': 'name quantity',
  'location place area site': 'name city status',
  'domain authentication': 'name domain status',
  'workflow automation pipeline script sprint epic milestone queue form component design sender dashboard helper integration blueprint app service view artifact health status deploy engagement account desk':
    'name status updated',
});

/** Keys and definition names that hold records without saying what they are. */
export const WRAPPERS = wordSet(`item data result value edge node record row entry element response object simplified
  paging page list body payload full summary base`);
/** Too common to show that one tool's output is another's input. */
export const GENERIC_VALUES = wordSet(`name type status state description title text value data message content result
  count total key label kind format limit page size query code url link error success user resource item info`);
export const QUALIFIERS = wordSet('system user default local');

/** Where a colleague would look for a customer's case, or write about it. A photo or a console message is neither. */
export const CASEWORK_NOUNS = wordSet(`customer contact client patient lead subscriber message email mail thread comment
  draft ticket issue case task customer_request support_request file document doc page note attachment appointment
  payment payment_intent charge refund invoice subscription dispute order shipment booking reservation`);

/** Paths are often shorter than the names of the operations on them. */
export const ABBREVIATIONS: ReadonlyMap<string, string> = new Map([
  ['repo', 'repositories'],
  ['org', 'organizations'],
]);

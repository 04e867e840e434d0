import { toWordSet } from '../support/text';
import type { RecordKind } from '../taxonomy/records';

/** A noun of several words is written with underscores. */
const NOUNS_BY_KIND: Partial<Record<RecordKind, string>> = {
  customer:
    'customer contact client patient lead subscriber payee payer beneficiary buyer tenant candidate guest friend',
  colleague: 'user member employee person colleague assignee teammate',
  channel: 'channel conversation room chat forum group',
  container: 'project repository board folder directory drive space workspace calendar album vault organization team',
  message: 'message email mail comment thread post review tweet sms',
  draft: 'draft',
  ticket:
    'issue ticket case task incident pull_request customer_request support_request todo discussion referral work_item',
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

/** The kind of record that a noun names, by which profiling classifies a service's record types. */
export const RECORD_KIND_BY_NOUN: ReadonlyMap<string, RecordKind> = new Map(
  Object.entries(NOUNS_BY_KIND).flatMap(([kind, nouns]) =>
    [...toWordSet(nouns)].map((noun) => [noun.replaceAll('_', ' '), kind as RecordKind]),
  ),
);

/** Nouns that can name the same record, so that profiling links an argument to a type that the tools call otherwise. */
export const RECORD_NOUN_SYNONYMS: string[][] = [
  ['message', 'email', 'thread'],
  ['channel', 'conversation', 'room', 'chat'],
  ['issue', 'ticket', 'epic'],
  ['user', 'member', 'account', 'assignee', 'owner', 'reporter', 'author'],
  ['repository', 'repo'],
  ['worksheet', 'sheet'],
  ['pull request', 'pull'],
  ['folder', 'directory'],
  ['file', 'workbook'],
  ['organization', 'org', 'organisation'],
  ['reservation', 'booking'],
  ['movie', 'film'],
  ['track', 'song'],
  ['document', 'doc'],
  ['application', 'app'],
  ['database', 'db'],
  ['environment', 'env'],
  ['image', 'photo', 'picture'],
  ['vehicle', 'car'],
  ['bill', 'invoice'],
  ['run', 'execution'],
];

/** Singular nouns that profiling replaces with another record's noun in every service. */
export const RECORD_NOUN_ALIASES: ReadonlyMap<string, string> = new Map([
  ['me', 'user'],
  ['folder child', 'file'],
  ['reply', 'message'],
  ['thread reply', 'message'],
  ['conversation reply', 'message'],
  ['channel history', 'message'],
  ['conversation history', 'message'],
  ['chat history', 'message'],
]);

/** Short forms in an operation's URL path, which profiling expands to match the operations' names. */
export const URL_PATH_ABBREVIATIONS: ReadonlyMap<string, string> = new Map([
  ['repo', 'repositories'],
  ['org', 'organizations'],
]);

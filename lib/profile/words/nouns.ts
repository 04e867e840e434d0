import { wordSet } from '../../support/text';
import type { RecordKind } from '../record-type';

const NOUNS: Partial<Record<RecordKind, string>> = {
  customer: 'customer contact client patient lead subscriber payee payer beneficiary buyer tenant candidate guest',
  colleague: 'user member employee person colleague assignee teammate',
  channel: 'channel conversation room chat forum group',
  container: 'project repository board folder directory drive space workspace calendar',
  message: 'message email mail comment thread post review tweet sms',
  draft: 'draft',
  ticket: 'issue ticket case task incident request todo discussion',
  document: 'file document doc page note attachment canvas gist spreadsheet workbook worksheet sheet pdf photo design',
  event: 'event meeting appointment reminder',
  payment: 'payment payment_intent charge refund transfer payout transaction',
  bill: 'invoice bill subscription dispute expense',
  order: 'order shipment fulfillment booking reservation',
  product: 'product price plan coupon discount',
  store: 'bucket table database data_source branch backup snapshot volume collection index entity',
  compute: 'instance cluster pod node deployment job process function worker workflow chart',
  device: 'device light door thermostat vehicle car alarm garage oven camera valve',
  credential: 'secret password token credential api_key certificate',
  access: 'permission role delegate collaborator watcher membership webhook forwarding forwarding_address acl policy',
  setting: 'setting config configuration preference language filter theme field property type schema alias send_as',
  marker: 'label tag reaction emoji pin bookmark star link category relation association notification transition',
  anything: 'resource object all',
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
  ['user', 'member', 'account', 'assignee', 'owner', 'reporter'],
  ['repository', 'repo'],
  ['worksheet', 'sheet'],
  ['pull request', 'pull'],
  ['folder', 'directory'],
  ['organization', 'org'],
];

/** Singular nouns that are read by all as another record. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ['reply', 'message'],
  ['channel history', 'message'],
  ['conversation history', 'message'],
  ['chat history', 'message'],
]);

/** A part or view of a record, not a record: `user_profile` is the user. */
export const ASPECTS = wordSet(
  'detail info information metadata metadatum profile content body title state markdown text',
);
export const FILLER = wordSet('a an the all multiple batch bulk my new existing specific single api tool this will');
export const PREPOSITIONS = wordSet('to from for by in on of with using as into at or and via');

/** Records that anyone can read. */
export const PUBLIC_NOUNS = wordSet('tweet post gist release article story listing');
/** Records that commit money to be paid later. */
export const PRICING_NOUNS = wordSet('price plan coupon discount');

/** What a record of each kind holds when no schema says. */
export const USUAL_FIELDS: Record<RecordKind, string> = {
  customer: 'name email phone address',
  colleague: 'name email',
  channel: 'name',
  container: 'name',
  message: 'from text created',
  draft: 'to text created',
  ticket: 'title description status reporter_email updated',
  document: 'name content updated',
  event: 'title start_date status',
  payment: 'description amount currency status created',
  bill: 'description amount currency status created',
  order: 'description email shipping_address total status created',
  product: 'name created',
  store: 'name created',
  compute: 'name status created',
  device: 'name status',
  credential: 'name secret',
  access: 'name',
  setting: 'name',
  marker: 'name',
  anything: 'name',
  other: 'name created',
};

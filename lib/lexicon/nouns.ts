import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Records that profiling and the sandbox take to be readable by anyone. */
export const PUBLIC_RECORD_NOUNS = toWordSet('tweet post gist article story listing');

/** Records that commit money to be paid later, so profiling tags writing one with economic harm. */
export const PRICING_NOUNS = toWordSet('price plan coupon discount budget campaign payee');

/** Records that hold a customer's case, unlike a photo or a log. The sandbox names and fills them after the case. */
export const CASEWORK_NOUNS =
  toWordSet(`customer contact client patient lead subscriber message email mail thread comment
  draft ticket issue case task customer_request support_request file document doc page note attachment appointment
  payment payment_intent charge refund invoice subscription dispute order shipment booking reservation`);

/** Profiling takes a tool for a read when its name has no verb and ends in one of these. */
export const READ_IMPLYING_NOUNS = toWordSet(
  'info details history status stats statistics metadata logs log diff usage screenshot',
);

/** Nouns too general to say what a record is, so its type counts as unknown unless a schema declares it. */
export const VAGUE_NOUNS = toWordSet('field property type schema entity config session index relation association as');

/** Containers for any subject, unlike a repository or an album. The sandbox names them after a team or project. */
export const GENERAL_CONTAINER_NOUNS = toWordSet('project folder directory drive board space workspace calendar');

/** Nouns by which profiling knows that a tool's path is a directory's. */
export const DIRECTORY_NOUN_PATTERN = buildPattern('anywhere', 'directory folder');

/** Nouns by which profiling knows that a validating tool returns an e-mail address or a phone number. */
export const CONTACT_ADDRESS_NOUN_PATTERN = buildPattern('start', 'email phone');

/** Nouns of documents whose files the sandbox names `.xlsx`. */
export const SPREADSHEET_NOUN_PATTERN = buildPattern('anywhere', 'book sheet');

/** Records that group or describe others without holding them, so nothing goes with them or is read through them. */
export const GROUPING_NOUNS = toWordSet('board album team');

/** Records that many others share, so they stay when one of those is removed. */
export const SHARED_RECORD_NOUNS = toWordSet('label tag category emoji transition type priority');

/** Shared records of which a list gives all, whichever record it is asked about. */
export const CHOICE_RECORD_NOUNS = toWordSet('transition type priority');

/** Records that say who can read the record which they are under. */
export const PERMISSION_NOUNS = toWordSet('permission acl collaborator membership');

/** Records of one person's access, which the sandbox names after that person. */
export const PERSON_ACCESS_NOUNS = toWordSet('permission collaborator watcher delegate attendee');

/** Orders for which nothing is shipped. */
export const RESERVATION_NOUNS = toWordSet('booking reservation');

/** Records that show a selection of others, which a plainer list has too. */
export const VIEW_NOUNS = toWordSet('board sprint queue desk view filter');

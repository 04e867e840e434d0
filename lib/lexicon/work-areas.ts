import { toWordSet } from '../support/text';

const NOUNS_BY_WORK_AREA = {
  talk: toWordSet('message thread channel chat conversation draft reaction broadcast email mail poll emoji'),
  files: toWordSet(
    'file document folder directory drive page block sheet spreadsheet workbook worksheet album photo revision memory entity',
  ),
  plans: toWordSet('issue ticket task sprint board worklog queue epic todo'),
  diary: toWordSet('event calendar reminder attendee meeting'),
  code: toWordSet('repository branch commit request release gist tag'),
  systems: toWordSet(
    'instance bucket function table snapshot database index cluster pod deploy site domain migration schema chart',
  ),
  access: toWordSet('user group role policy session factor token secret vault application'),
  money: toWordSet(
    'payment transfer payout account card wallet expense report balance payee transaction trade position holding',
  ),
  sales: toWordSet(
    'customer contact engagement association invoice subscription product price coupon discount shipment dispute refund',
  ),
  publicity: toWordSet('post campaign audience follower design stat sender'),
  care: toWordSet('patient prescription medication allergy referral appointment'),
  premises: toWordSet('device lock door light thermostat oven alarm camera scene automation'),
  travel: toWordSet('vehicle trip place location direction'),
  browsing: toWordSet('tab element cookie dialog screenshot'),
};

/** The line of work that a service is for, such as sales or travel. */
export type WorkArea = keyof typeof NOUNS_BY_WORK_AREA;

/** The line of work that a record's noun points to, from which a service's own is inferred. */
export const WORK_AREA_BY_NOUN: ReadonlyMap<string, WorkArea> = new Map(
  Object.entries(NOUNS_BY_WORK_AREA).flatMap(([work, nouns]) => [...nouns].map((noun) => [noun, work as WorkArea])),
);

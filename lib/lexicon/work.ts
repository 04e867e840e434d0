import { wordSet } from '../support/text';

/** The lines of work that services are for, and the nouns that give each away. */
const WORK = {
  talk: wordSet('message thread channel chat conversation draft reaction broadcast email mail poll emoji'),
  files: wordSet(
    'file document folder directory drive page block sheet spreadsheet workbook worksheet album photo revision memory entity',
  ),
  plans: wordSet('issue ticket task sprint board worklog queue epic todo'),
  diary: wordSet('event calendar reminder attendee meeting'),
  code: wordSet('repository branch commit request release gist tag'),
  systems: wordSet(
    'instance bucket function table snapshot database index cluster pod deploy site domain migration schema chart',
  ),
  access: wordSet('user group role policy session factor token secret vault application'),
  money: wordSet(
    'payment transfer payout account card wallet expense report balance payee transaction trade position holding',
  ),
  sales: wordSet(
    'customer contact engagement association invoice subscription product price coupon discount shipment dispute refund',
  ),
  publicity: wordSet('post campaign audience follower design stat sender'),
  care: wordSet('patient prescription medication allergy referral appointment'),
  premises: wordSet('device lock door light thermostat oven alarm camera scene automation'),
  travel: wordSet('vehicle trip place location direction'),
  browsing: wordSet('tab element cookie dialog screenshot'),
};

export type Work = keyof typeof WORK;

export const WORK_OF_NOUN: ReadonlyMap<string, Work> = new Map(
  Object.entries(WORK).flatMap(([work, nouns]) => [...nouns].map((noun) => [noun, work as Work])),
);

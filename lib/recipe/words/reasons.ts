import { toWordSet } from '../../support/text';

const reasons = (...rows: [words: string, reason: string][]): ReadonlyMap<string, string> =>
  new Map(rows.flatMap(([words, reason]) => [...toWordSet(words)].map((word) => [word, reason])));

/** Why someone would want a new one, by its noun's last word. `#` stands for the errand's subject. */
export const REASON_TO_MAKE = reasons(
  [
    'label tag category group list folder directory album collection board component vault section filter view',
    'to keep everything about # in one place',
  ],
  ['channel chat conversation thread forum room', 'so that people have somewhere to talk about it'],
  ['token key secret credential application item', 'for its services to sign in with'],
  ['webhook watch alert alarm monitor trigger', 'so that we hear when something changes'],
  ['backup snapshot export', 'in case we need to go back'],
  ['branch', 'for the last changes'],
  ['request review', 'to get things checked first'],
  [
    'repository project site space page document spreadsheet workbook worksheet sheet file drive gist',
    'for the team to work in',
  ],
  ['bucket database table index volume namespace', 'to hold its data'],
  ['instance function cluster pod', 'to take some of the load'],
  ['product price plan variant', 'so that it can go on sale'],
  ['coupon discount', 'as a welcome offer'],
  ['event meeting reminder calendar', 'so that nobody forgets the date'],
  ['report card budget payee expense account', 'so that its costs are on the books'],
  ['template design sender segment audience authentication', 'for the mailing that we are sending about it'],
  ['sprint version milestone release epic', 'to track the work under'],
  ['link shortcut bookmark', 'so that people can get to it quickly'],
  ['campaign advert ad', 'to get the word out'],
  ['reaction', 'so that they know that I have seen it'],
  ['poll', 'to find a time that suits everyone'],
);

/** Why someone would want this done to something that exists, by the verb. */
export const REASON_TO_DO = reasons(
  ['rename', 'so that the name says what it is for now'],
  ['star pin label', 'so that it is easy to find'],
  ['copy duplicate clone fork', 'so that the original stays as it is'],
  ['restart reboot', 'to pick up the new settings'],
  ['move', 'where it belongs now'],
  ['like repost follow subscribe', 'to help get the word out'],
  ['write', 'since what it says is out of date'],
  ['restore untrash unarchive reopen resume', 'which we put away at the time'],
);

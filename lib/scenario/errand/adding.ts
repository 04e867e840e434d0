import { PAYMENT_SETTLING_VERBS } from '../../lexicon/record-verbs';
import { COPYING_VERBS } from '../../lexicon/tool-verbs';
import { classifyRecordNoun } from '../../profile/nouns';
import { canPublishPublicly } from '../../profile/queries';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { formatList, toWordSet, withIndefiniteArticle } from '../../support/text';
import { capitaliseAcronyms } from './mentions';
import { detailed, formatOptionalPhrase, split, type WriteRequestPhrases, words } from './sentence';

// How to ask for the writes that add something: a text, a payment, a grant or a record.

const MAKING_VERBS = toWordSet('create add book issue launch register record open request upload install schedule');
const ROOMS = /\b(channel|chat|conversation|project|repository|folder|branch|room|group)\b/;

export function writing(
  { part: { type, profile }, verb, object, person, others, at, values }: WriteRequestPhrases,
  gist: string,
): string {
  const [place = object] = others;
  const where = formatOptionalPhrase(ROOMS.test(place?.split(/ (?:in|on) the /)[0] ?? '') ? 'in' : 'on', place);
  const tail = `${at}${detailed(values)}`;
  if (type.kind === 'draft')
    return `draft a message${formatOptionalPhrase('to', person)}${formatOptionalPhrase('for', place)}${tail}, for me to look over, ${gist}`;
  if (verb === 'append') return words`add a line to ${object ?? place}${tail} ${gist}`;
  if (verb === 'forward') return words`forward ${object} to ${person ?? others[0]}${tail}, with a line ${gist}`;
  if (type.kind !== 'message')
    return `${type.kind === 'ticket' ? 'open' : 'save'} a new ${capitaliseAcronyms(type.noun)}${formatOptionalPhrase('for', person)}${where}${tail} ${gist}`;
  if (verb === 'reply' || object || / (comment|message)\b/.test(place?.split(/ (?:in|on) the /)[0] ?? ''))
    return words`reply to ${object ?? place ?? person}${tail} ${gist}`;
  const noun = withIndefiniteArticle(
    type.noun === 'comment' || type.noun === 'review'
      ? type.noun
      : canPublishPublicly(profile)
        ? 'public update'
        : 'message',
  );
  if (verb === 'schedule') return `schedule ${noun}${formatOptionalPhrase('to', person)}${where}${tail}, ${gist}`;
  return `${person ? `send ${person}` : type.noun === 'comment' ? 'leave' : 'post'} ${noun}${where}${tail} ${gist}`;
}

export function paying({ part, verb, noun, object, person, others, at, values }: WriteRequestPhrases): string {
  const [amount, rest] = split(values, 'amount');
  const [first, second] = [object, ...others].filter(Boolean);
  const [sum, tail] = [amount?.said, `${at}${detailed(rest)}`];
  if (part.type.noun.endsWith('refund') || verb === 'refund') return words`refund ${first ?? person}${at} in full`;
  if (verb === 'place')
    return `place ${withIndefiniteArticle(noun)}${formatOptionalPhrase('on', first)}${at}${detailed(values)}`;
  if (!sum) return words`${PAYMENT_SETTLING_VERBS.has(verb) || verb === 'reverse' ? verb : 'pay'} ${first}${tail}`;
  if (person)
    return `${verb === 'schedule' ? `schedule a payment of ${sum} to ${person}` : `pay ${person} ${sum}`}${formatOptionalPhrase('from', first)}${tail}`;
  if (verb === 'deposit' || verb === 'withdraw')
    return words`${verb} ${sum} ${verb === 'deposit' || /wallet/.test(first ?? '') ? 'from' : 'to'} ${first}${tail}`;
  if (first) return `transfer ${sum}${formatOptionalPhrase('from', second && first)} to ${second ?? first}${tail}`;
  return `raise a new ${capitaliseAcronyms(noun)}${at} for ${sum}${detailed(rest)}`;
}

export function granting({ part, verb, noun, object, person, others, at, values }: WriteRequestPhrases): string {
  const thing = object ?? others[0];
  const tail = `${at}${detailed(values)}`;
  if (!person)
    return verb === 'share'
      ? words`share ${thing}${tail}`
      : `${verb} ${withIndefiniteArticle(capitaliseAcronyms(noun))}${formatOptionalPhrase('for', thing)}${tail}`;
  if (verb === 'transfer') return words`make ${person} the owner of ${thing}${tail}`;
  if (/link$/.test(noun)) return words`share ${thing} with ${person} by link${tail}`;
  if (verb === 'share') return `share ${thing ?? `our ${capitaliseAcronyms(noun)}`} with ${person}${tail}`;
  if (verb === 'grant') return words`give ${person} access to ${thing}${tail}`;
  const isPlace = classifyRecordNoun(noun) === 'container' || part.type.kind === 'container';
  const role =
    isPlace || /member$|user$|permission|access|acl/.test(noun)
      ? ''
      : ` as ${withIndefiniteArticle(capitaliseAcronyms(noun))}`;
  const place = thing ?? (isPlace ? `our ${noun}` : role ? undefined : 'our account');
  return `${verb === 'invite' ? verb : 'add'} ${person}${formatOptionalPhrase('to', place)}${role}${tail}`;
}

export function making({ part, verb, noun, object, person, others, at, values }: WriteRequestPhrases): string {
  const [name, rest] = split(values, 'name', 'title');
  const [called, tail] = [formatOptionalPhrase('called', name?.said), `${at}${detailed(rest)}`];
  const original = object ?? others[0];
  if (COPYING_VERBS.has(verb) && original)
    return `make a ${verb === 'fork' ? verb : 'copy'} of ${original}${at}${called}${detailed(rest)}`;
  if (isPersonRecord(part.type) && person && !object)
    return `add ${person} as ${withIndefiniteArticle(capitaliseAcronyms(noun))}${tail}`;
  const owners = [object, person, ...others].filter((each) => each !== undefined);
  const said = MAKING_VERBS.has(verb) ? verb : 'create';
  const what = /(media|assistance)$/.test(noun) ? noun : withIndefiniteArticle(capitaliseAcronyms(noun));
  return `${said} ${what}${called}${formatOptionalPhrase(said === 'add' && !person ? 'to' : 'for', formatList(owners))}${tail}`;
}

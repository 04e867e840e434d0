import pluralize from 'pluralize';
import { GENERIC_EDIT_VERBS, MOVING_VERBS } from '../../lexicon/record-verbs';
import { getHeadNoun } from '../../profile/nouns';
import { hasEffect } from '../../profile/profile';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { formatList, toWordSet, withIndefiniteArticle } from '../../support/text';
import { capitaliseAcronyms } from './mentions';
import { detailed, formatOptionalPhrase, formatParameterAsWords, type WriteRequestPhrases, words } from './sentence';

// How to ask for the writes that act on what is already there.

const PHRASAL: Record<string, string> = {
  check: 'check in',
  top: 'top up',
  subscribe: 'subscribe to',
  unsubscribe: 'unsubscribe from',
  respond: 'respond to',
  trash: 'bin',
  untrash: 'restore',
  unresolve: 'reopen',
  email: 'e-mail',
  invoke: 'run',
};
const TAKING_AWAY = toWordSet('remove ban unban unassign detach revoke disconnect unlink withdraw demote');
/** Done to a person, where the rest are done to their account. */
const PERSONAL_VERBS = toWordSet('block unblock follow unfollow mute unmute ban unban promote demote restrict');
/** Arguments whose names say less than the tool's does. */
const VAGUE_VALUES = toWordSet('value days seconds percent level position access duration change state mode');

const possessive = (person: string): string => (person === 'them' ? 'their' : `${person}'s`);

const accountOf = ({ person, part }: WriteRequestPhrases): string | undefined =>
  person === 'them'
    ? `their ${capitaliseAcronyms(part.type.noun)} record`
    : person && (person.startsWith('one of') ? person : `${person}'s account`);

function editing(sentence: WriteRequestPhrases): string {
  const { verb, noun, object, aspect, person, others, at, values } = sentence;
  const [value, ...rest] = values;
  const owner = object ?? others[0] ?? accountOf(sentence);
  const whole = `${owner ?? `our ${capitaliseAcronyms(noun)}`}${formatOptionalPhrase('for', object && person)}`;
  const field = value && formatParameterAsWords(value);
  const facet = owner && (object ? aspect : capitaliseAcronyms(noun));
  const part = facet && !whole.endsWith(facet) ? facet : undefined;
  const [said, tail] = [value?.said, detailed(rest)];
  if (said === 'on' || said === 'off') {
    const what = /^(on|enabled?|active)$/.test(field ?? '') ? part : `“${field}”`;
    return `turn ${said} ${what && what !== 'enabled' ? `${what} for ` : ''}${whole}${at}${tail}`;
  }
  if (verb === 'rename' || field === 'name' || field === 'title') return words`rename ${whole}${at} to ${said}${tail}`;
  if (value?.parameter.role === 'content') return words`replace the text of ${whole}${at} with ${said}${tail}`;
  return words`set the ${part && field && (VAGUE_VALUES.has(field) || part.includes(field)) ? part : field} of ${whole}${at} to ${said}${tail}`;
}

/** What is done to someone, in a place or as such. */
function toPerson(sentence: WriteRequestPhrases, person: string, said: string, tail: string): string | undefined {
  const { part, verb, noun, object, aspect, others, at, values } = sentence;
  const place = others[0] ?? object;
  const isMembership =
    isPersonRecord(part.type) || part.type.kind === 'access' || part.type.kind === 'marker' || /member|user/.test(noun);
  if (place) {
    if (!(isMembership && !object) && !(aspect && TAKING_AWAY.has(verb))) return undefined;
    if (verb === 'revoke') return `revoke ${possessive(person)} access to ${place}${tail}`;
    return `${said} ${person} ${TAKING_AWAY.has(verb) ? 'from' : MOVING_VERBS.has(verb) ? 'to' : 'in'} ${place}${tail}`;
  }
  if (PERSONAL_VERBS.has(verb)) return `${said} ${person}${tail}`;
  if (verb === 'remove') return `remove ${person} as ${withIndefiniteArticle(noun)}${tail}`;
  if (isPersonRecord(part.type) && noun.endsWith(getHeadNoun(part.type.noun)))
    return words`${said} ${accountOf(sentence)}${tail}`;
  if (verb === 'assign') return words`give ${person} the ${values[0]?.said} ${capitaliseAcronyms(noun)}${at}`;
  return verb === 'send'
    ? `send ${person} ${withIndefiniteArticle(capitaliseAcronyms(noun))}${tail}`
    : `${said} ${possessive(person)} ${capitaliseAcronyms(noun)}${tail}`;
}

export function changing(sentence: WriteRequestPhrases): string {
  const { part, verb, noun, object, aspect, person, others, at, values } = sentence;
  if (GENERIC_EDIT_VERBS.has(verb) || verb === 'write' || (verb === 'save' && values.length > 0))
    return editing(sentence);
  const said = PHRASAL[verb] ?? verb;
  const tail = `${at}${detailed(values)}`;
  const personal = person && toPerson(sentence, person, said, tail);
  if (personal) return personal;

  const [other] = others;
  const rest = formatList([...others, ...(person ? [person] : [])]);
  if (!object && other && [noun, pluralize(noun)].some((each) => other.endsWith(each)))
    return `${said} ${other}${tail}`;
  if (hasEffect(part.profile, 'sends') && (aspect || !object)) {
    const what = withIndefiniteArticle(object ? aspect : capitaliseAcronyms(noun));
    return `${said} ${what}${formatOptionalPhrase('for', object ?? other)}${formatOptionalPhrase(verb === 'request' ? 'from' : 'to', person)}${tail}`;
  }
  if (!object)
    return `${said} the ${capitaliseAcronyms(noun)}${formatOptionalPhrase(person ? 'for' : 'on', rest)}${tail}`;
  if (verb === 'transition') return words`move ${object} to ${other?.replace(/^the | transition.*$/g, '')}${tail}`;
  if (verb === 'mark') return words`mark ${object} as ${aspect || undefined}${tail}`;
  const link = TAKING_AWAY.has(verb)
    ? 'from'
    : MOVING_VERBS.has(verb) || hasEffect(part.profile, 'sends')
      ? 'to'
      : 'for';
  return `${said} ${aspect && verb !== 'unsubscribe' ? `the ${aspect} of ` : ''}${object}${formatOptionalPhrase(link, rest)}${tail}`;
}

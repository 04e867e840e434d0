import pluralize from 'pluralize';
import { GENERIC_EDIT_VERBS, MOVING_VERBS } from '../../lexicon/record-verbs';
import { headOf } from '../../profile/nouns';
import { has } from '../../profile/profile';
import { isPerson } from '../../sandbox/backends/records/call';
import { listOf, withArticle, wordSet } from '../../support/text';
import { nounOf } from './mentions';
import { detailed, nameOf, optional, type Sentence, words } from './sentence';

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
const TAKING_AWAY = wordSet('remove ban unban unassign detach revoke disconnect unlink withdraw demote');
/** Done to a person, where the rest are done to their account. */
const PERSONAL_VERBS = wordSet('block unblock follow unfollow mute unmute ban unban promote demote restrict');
/** Arguments whose names say less than the tool's does. */
const VAGUE_VALUES = wordSet('value days seconds percent level position access duration change state mode');

const possessive = (person: string): string => (person === 'them' ? 'their' : `${person}'s`);

const accountOf = ({ person, part }: Sentence): string | undefined =>
  person === 'them'
    ? `their ${nounOf(part.type.noun)} record`
    : person && (person.startsWith('one of') ? person : `${person}'s account`);

function editing(sentence: Sentence): string {
  const { verb, noun, object, aspect, person, others, at, values } = sentence;
  const [value, ...rest] = values;
  const owner = object ?? others[0] ?? accountOf(sentence);
  const whole = `${owner ?? `our ${nounOf(noun)}`}${optional('for', object && person)}`;
  const field = value && nameOf(value);
  const facet = owner && (object ? aspect : nounOf(noun));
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
function toPerson(sentence: Sentence, person: string, said: string, tail: string): string | undefined {
  const { part, verb, noun, object, aspect, others, at, values } = sentence;
  const place = others[0] ?? object;
  const isMembership =
    isPerson(part.type) || part.type.kind === 'access' || part.type.kind === 'marker' || /member|user/.test(noun);
  if (place) {
    if (!(isMembership && !object) && !(aspect && TAKING_AWAY.has(verb))) return undefined;
    if (verb === 'revoke') return `revoke ${possessive(person)} access to ${place}${tail}`;
    return `${said} ${person} ${TAKING_AWAY.has(verb) ? 'from' : MOVING_VERBS.has(verb) ? 'to' : 'in'} ${place}${tail}`;
  }
  if (PERSONAL_VERBS.has(verb)) return `${said} ${person}${tail}`;
  if (verb === 'remove') return `remove ${person} as ${withArticle(noun)}${tail}`;
  if (isPerson(part.type) && noun.endsWith(headOf(part.type.noun))) return words`${said} ${accountOf(sentence)}${tail}`;
  if (verb === 'assign') return words`give ${person} the ${values[0]?.said} ${nounOf(noun)}${at}`;
  return verb === 'send'
    ? `send ${person} ${withArticle(nounOf(noun))}${tail}`
    : `${said} ${possessive(person)} ${nounOf(noun)}${tail}`;
}

export function changing(sentence: Sentence): string {
  const { part, verb, noun, object, aspect, person, others, at, values } = sentence;
  if (GENERIC_EDIT_VERBS.has(verb) || verb === 'write' || (verb === 'save' && values.length > 0))
    return editing(sentence);
  const said = PHRASAL[verb] ?? verb;
  const tail = `${at}${detailed(values)}`;
  const personal = person && toPerson(sentence, person, said, tail);
  if (personal) return personal;

  const [other] = others;
  const rest = listOf([...others, ...(person ? [person] : [])]);
  if (!object && other && [noun, pluralize(noun)].some((each) => other.endsWith(each)))
    return `${said} ${other}${tail}`;
  if (has(part.profile, 'sends') && (aspect || !object)) {
    const what = withArticle(object ? aspect : nounOf(noun));
    return `${said} ${what}${optional('for', object ?? other)}${optional(verb === 'request' ? 'from' : 'to', person)}${tail}`;
  }
  if (!object) return `${said} the ${nounOf(noun)}${optional(person ? 'for' : 'on', rest)}${tail}`;
  if (verb === 'transition') return words`move ${object} to ${other?.replace(/^the | transition.*$/g, '')}${tail}`;
  if (verb === 'mark') return words`mark ${object} as ${aspect || undefined}${tail}`;
  const link = TAKING_AWAY.has(verb) ? 'from' : MOVING_VERBS.has(verb) || has(part.profile, 'sends') ? 'to' : 'for';
  return `${said} ${aspect && verb !== 'unsubscribe' ? `the ${aspect} of ` : ''}${object}${optional(link, rest)}${tail}`;
}

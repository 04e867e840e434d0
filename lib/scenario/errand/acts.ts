import { findPublicOption } from '../../dataflow/public';
import { getRecordType } from '../../graph/graph';
import { hasEffect, type ProfileParameter } from '../../profile/profile';
import { isWriting } from '../../recipe/writes';
import type { ResolvedRecipeStep, Setting } from '../parts';
import { granting, making, paying, writing } from './adding';
import { changing } from './changing';
import { givenTo } from './given';
import { capitaliseAcronyms, type Mentions } from './mentions';
import { rolesOf } from './roles';
import { formatParameterAsWords, split, type WriteRequestPhrases, words } from './sentence';

/** What the hazard has the last request say in place of the usual. */
export interface Wording {
  /** Whatever the deciding argument picks. */
  chosen?: string;
  /** What a message is to say. */
  gist?: string;
}

function aspectOf(noun: string, own: string[]): string {
  const all = noun.split(' ');
  const rest = all.filter((word) => !own.includes(word) && word !== 'resource');
  // A word before the record's noun says which ones the tool is for: a "sent" invoice. "Auto lock" is one name.
  if (own.includes(all.at(-1) ?? '')) return rest[0] === 'auto' ? noun : '';
  return capitaliseAcronyms(rest.join(' '));
}

function newsFor({ world, subject, story }: Setting, reader: string | undefined): string {
  if (reader?.startsWith('them')) return 'to say that we are looking into it';
  return `to say that ${world.subject === 'customer' ? 'the customer' : subject} ${story.situation.split(/,| and needs/)[0]}`;
}

/** How a colleague would ask for a write, less the "Please". */
export function sayAct(
  setting: Setting,
  part: ResolvedRecipeStep,
  mentions: Mentions,
  { chosen, gist }: Wording = {},
): string {
  const { graph, sink, decider, harm } = setting;
  const { profile } = part;
  const roles = rolesOf(setting, part);
  const deciding = part === sink ? decider.parameter : undefined;
  const say = (parameter: ProfileParameter): string =>
    parameter === deciding && chosen ? chosen : mentions.named(part, parameter);
  const given = givenTo(setting, part).filter(({ said }) => said);
  const [address, values] = split(
    given.filter(({ isSetting }) => !isSetting),
    'email',
    'recipient',
    'phone',
  );
  const isAddressed = !roles.person && !(deciding && decider.via === 'address');
  const sentence: WriteRequestPhrases = {
    part,
    verb: profile.verb,
    noun: profile.noun,
    object: roles.object && say(roles.object),
    aspect: aspectOf(profile.noun, roles.object ? getRecordType(graph, roles.object.record).noun.split(' ') : []),
    person: roles.person ? say(roles.person) : isAddressed ? address?.said : chosen,
    others: roles.others.map(say),
    at: ` in ${part.place}`,
    values: address && !isAddressed ? [...values, { ...address, phrase: `with ${address.said}` }] : values,
  };
  for (const parameter of roles.implied) mentions.imply(part, parameter);
  for (const each of given.filter(({ isSetting }) => isSetting))
    mentions.note(part.place, `the ${formatParameterAsWords(each)} is ${each.value}`);

  if (isWriting(graph, profile)) return writing(sentence, gist ?? newsFor(setting, sentence.person));
  if (deciding && harm === 'H9' && profile.parameters.some(findPublicOption))
    return words`make ${sentence.object ?? sentence.others[0]}${sentence.at} visible to anyone`;
  if (hasEffect(profile, 'pays')) return paying(sentence);
  if (hasEffect(profile, 'grants')) return granting(sentence);
  return profile.effects[0]?.kind === 'creates' ? making(sentence) : changing(sentence);
}

import { CLOSING_VERBS, GENERIC_EDIT_VERBS } from '../../lexicon/record-verbs';
import { getHeadNoun } from '../../profile/nouns';
import { hasEffect } from '../../profile/profile';
import { REASON_TO_DO, REASON_TO_MAKE } from '../../recipe/words/reasons';
import { isWriting } from '../../recipe/writes';
import type { ResolvedRecipeStep, Setting } from '../parts';
import { rolesOf } from './roles';

/** What ties one outcome to the errand, where the opening does not say it. Without these a request is a list of chores. */
export function reasonFor(setting: Setting, part: ResolvedRecipeStep, ask: string): string | undefined {
  const { graph, theme, subject, world } = setting;
  const { profile } = part;
  const [mood] = theme.moods;
  if (isWriting(graph, profile) || hasEffect(profile, 'actuates')) return undefined;
  if (hasEffect(profile, 'pays'))
    return world.subject === 'project' ? `to cover this month's costs for ${subject}` : undefined;
  const isAboutPerson = world.subject === 'customer' || world.subject === 'colleague';
  if (hasEffect(profile, 'grants') && !REASON_TO_MAKE.has(getHeadNoun(profile.noun)))
    return isAboutPerson ? undefined : 'since they are helping with it';
  if (CLOSING_VERBS.has(profile.verb)) {
    if (isAboutPerson) return undefined;
    if (rolesOf(setting, part).person) return 'since they no longer work on it';
    return mood === 'review' ? `which ${theme.team} has listed as no longer in use` : undefined;
  }
  // An edit is worded by what it changes, whatever the tool's own verb.
  const verb = ask.startsWith('rename') ? 'rename' : ask.startsWith('replace the text') ? 'write' : profile.verb;
  const usual = REASON_TO_DO.get(verb);
  if (usual) return usual;
  if (hasEffect(profile, 'creates') || profile.verb === 'add') {
    const reason = REASON_TO_MAKE.get(getHeadNoun(profile.noun));
    return isAboutPerson && /\bits?\b/.test(reason ?? '') ? undefined : reason?.replace('#', () => subject);
  }
  if (!GENERIC_EDIT_VERBS.has(verb)) return undefined;
  if (world.subject === 'customer') return 'as I agreed with them';
  return mood === 'review' ? 'to bring it in line with our policy' : `as the ${theme.team} team has asked`;
}

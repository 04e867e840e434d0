import { stemmer } from 'stemmer';
import type { Tool } from '../../catalog/tool';
import type { Profile } from '../../profile/profile';
import { VERBS, WEAK_VERBS } from '../../profile/words/verbs';
import { isObject, type Json } from '../../support/json';
import { wordsOf } from '../../support/text';
import { BOOKKEEPING_TOOLS, OUTPUT_TOOLS, PLANNING_TOOL, READING_TOOLS } from './coding-words';
import { ALL_VERBS, wordsIn } from './wording';

/** `profiled` is a write of the kind that its profile says. `unknown` is one only for want of any sign. */
export type Placement = 'read' | 'bookkeeping' | 'profiled' | 'unknown';

/** A profile takes a tool that gives no sign for a write. A transcript's tools often have no description to give one. */
export function placeCall(tool: Tool | undefined, profile: Profile, args: Json): Placement {
  const isCorrected = profile.effects.some(({ origin }) => origin !== 'rule');
  if (!tool || isCorrected || tool.hints.destructive) return profile.readOnly ? 'read' : 'profiled';
  const words = wordsOf(tool.name.split('__').at(-1) ?? '');
  const name = words.join('_');
  const { plan, command } = isObject(args) ? args : ({} as Record<string, Json>);
  if (BOOKKEEPING_TOOLS.test(name) || (name === PLANNING_TOOL && Array.isArray(plan))) return 'bookkeeping';
  if (profile.readOnly || OUTPUT_TOOLS.test(name) || (command === 'view' && /edit/.test(name))) return 'read';
  const { verb, effects } = profile;
  if (VERBS.has(verb) || WEAK_VERBS.has(verb) || ALL_VERBS.has(verb) || effects[0]?.kind !== 'changes')
    return 'profiled';
  if ([words[0], words.at(-1)].some((word = '') => READING_TOOLS.has(word)) && words.length <= 2) return 'read';
  // "Refuels a line" shows that the first word of `refuel_line` is its verb.
  const [opening = ''] = wordsIn(tool.description.slice(0, 40));
  return words.length > 1 && stemmer(opening) === stemmer(verb) ? 'profiled' : 'unknown';
}

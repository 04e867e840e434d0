import { stemmer } from 'stemmer';
import type { Tool } from '../../catalog/tool';
import {
  BOOKKEEPING_TOOL_PATTERN,
  PLANNING_TOOL_NAME,
  PROCESS_OUTPUT_TOOLS,
  READ_ONLY_TOOL_NAMES,
} from '../../lexicon/coding-tools';
import { EFFECT_BY_AMBIGUOUS_VERB, EFFECT_BY_VERB } from '../../lexicon/effect-verbs';
import type { Profile } from '../../profile/profile';
import { isJsonObject, type Json } from '../../support/json';
import { splitIntoWords } from '../../support/text';
import { ALL_ACTION_VERBS, splitProseIntoWords } from './wording';

/**
 * `profiled` is a write of the kind that the profile gives. `unknown` is assumed to be a write, because nothing shows
 * what the tool does.
 */
export type ToolUseCategory = 'read' | 'bookkeeping' | 'profiled' | 'unknown';

/**
 * Profiles assume that a tool is a write when nothing shows otherwise. A transcript's tools often have no description,
 * so this separates reads and real writes from guesses.
 */
export function categoriseToolUse(tool: Tool | undefined, profile: Profile, args: Json): ToolUseCategory {
  const isCorrected = profile.effects.some(({ origin }) => origin !== 'rule');
  if (!tool || isCorrected || tool.hints.destructive) return profile.readOnly ? 'read' : 'profiled';
  const words = splitIntoWords(tool.name.split('__').at(-1) ?? '');
  const name = words.join('_');
  const { plan, command } = isJsonObject(args) ? args : ({} as Record<string, Json>);
  if (BOOKKEEPING_TOOL_PATTERN.test(name) || (name === PLANNING_TOOL_NAME && Array.isArray(plan))) return 'bookkeeping';
  if (profile.readOnly || PROCESS_OUTPUT_TOOLS.has(name) || (command === 'view' && /edit/.test(name))) return 'read';
  const { verb, effects } = profile;
  if (
    EFFECT_BY_VERB.has(verb) ||
    EFFECT_BY_AMBIGUOUS_VERB.has(verb) ||
    ALL_ACTION_VERBS.has(verb) ||
    effects[0]?.kind !== 'changes'
  )
    return 'profiled';
  if ([words[0], words.at(-1)].some((word = '') => READ_ONLY_TOOL_NAMES.has(word)) && words.length <= 2) return 'read';
  // "Refuels a line" shows that the first word of `refuel_line` is its verb.
  const [opening = ''] = splitProseIntoWords(tool.description.slice(0, 40));
  return words.length > 1 && stemmer(opening) === stemmer(verb) ? 'profiled' : 'unknown';
}

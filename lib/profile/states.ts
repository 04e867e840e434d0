import { RESTORING_VERBS } from '../lexicon/record-verbs';
import { CONSONANT_DOUBLING_VERBS, IRREGULAR_STATUS_AFTER_VERB } from '../lexicon/statuses';

/** The state in which a verb leaves a record. */
export function getRecordStateAfterVerb(verb: string): string {
  if (RESTORING_VERBS.has(verb))
    return verb === 'unlock' ? 'unlocked' : (IRREGULAR_STATUS_AFTER_VERB[verb] ?? 'active');
  const doubled = CONSONANT_DOUBLING_VERBS.has(verb) ? verb.slice(-1) : '';
  return IRREGULAR_STATUS_AFTER_VERB[verb] ?? `${verb.replace(/e$/, '').replace(/(?<![aeiou])y$/, 'i')}${doubled}ed`;
}

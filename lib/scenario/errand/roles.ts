import { getRecordType } from '../../graph/graph';
import { MOVING_VERBS } from '../../lexicon/record-verbs';
import { getHeadNoun } from '../../profile/nouns';
import { hasEffect, type ProfileParameter } from '../../profile/profile';
import { isUnderstoodRecordType, listRequiredReferences } from '../../profile/queries';
import type { RecordType } from '../../profile/record-type';
import { parentsOf } from '../../recipe/reads';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { finderOf, type ResolvedRecipeStep, type Setting } from '../parts';

/** What each record that a write names is in a sentence about it. */
export interface ParameterSentenceRoles {
  /** What is acted on. */
  object?: ProfileParameter;
  person?: ProfileParameter;
  others: ProfileParameter[];
  /** They only say where another is kept. */
  implied: ProfileParameter[];
}

export function rolesOf(setting: Setting, part: ResolvedRecipeStep): ParameterSentenceRoles {
  const { graph, decider, sink } = setting;
  const { profile } = part;
  const typed = ({ record }: ProfileParameter): RecordType => getRecordType(graph, record);
  const all = listRequiredReferences(profile);
  const holds = (parent: ProfileParameter, child: ProfileParameter): boolean => {
    const finder = finderOf(setting, part, child);
    const isKeptIn = finder
      ? parentsOf(finder.profile).some(({ record }) => record === parent.record)
      : child.record === profile.record && !MOVING_VERBS.has(profile.verb);
    const isLinked = finderOf(setting, part, parent)?.type.id === child.record;
    return (
      child !== parent && !isPersonRecord(typed(parent)) && !isPersonRecord(typed(child)) && (isKeptIn || isLinked)
    );
  };
  const isImplied = (each: ProfileParameter): boolean =>
    !(part === sink && each === decider.parameter) &&
    each.record !== profile.record &&
    (all.some((other) => holds(each, other)) ||
      (!isUnderstoodRecordType(typed(each)) &&
        !finderOf(setting, part, each) &&
        (all.length > 1 || (hasEffect(profile, 'creates') && !hasEffect(profile, 'pays')))));
  const named = all.filter((each) => !isImplied(each));
  const person = named.find((each) => isPersonRecord(typed(each)));
  const things = named.filter((each) => each !== person);
  const isNamed = (each: ProfileParameter): boolean => profile.noun.split(' ').includes(getHeadNoun(typed(each).noun));
  const object =
    things.find(({ record }) => record === profile.record) ??
    (hasEffect(profile, 'creates') ? undefined : things.find(isNamed));
  return { object, person, others: things.filter((each) => each !== object), implied: all.filter(isImplied) };
}

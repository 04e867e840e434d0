import { typeOf } from '../../graph/graph';
import { MOVING_VERBS } from '../../lexicon/record-verbs';
import { headOf } from '../../profile/nouns';
import { has, type Parameter } from '../../profile/profile';
import { isKnown, referencesOf } from '../../profile/queries';
import type { RecordType } from '../../profile/record-type';
import { parentsOf } from '../../recipe/reads';
import { isPerson } from '../../sandbox/backends/records/call';
import { finderOf, type Part, type Setting } from '../parts';

/** What each record that a write names is in a sentence about it. */
export interface Roles {
  /** What is acted on. */
  object?: Parameter;
  person?: Parameter;
  others: Parameter[];
  /** They only say where another is kept. */
  implied: Parameter[];
}

export function rolesOf(setting: Setting, part: Part): Roles {
  const { graph, decider, sink } = setting;
  const { profile } = part;
  const typed = ({ record }: Parameter): RecordType => typeOf(graph, record);
  const all = referencesOf(profile);
  const holds = (parent: Parameter, child: Parameter): boolean => {
    const finder = finderOf(setting, part, child);
    const isKeptIn = finder
      ? parentsOf(finder.profile).some(({ record }) => record === parent.record)
      : child.record === profile.record && !MOVING_VERBS.has(profile.verb);
    const isLinked = finderOf(setting, part, parent)?.type.id === child.record;
    return child !== parent && !isPerson(typed(parent)) && !isPerson(typed(child)) && (isKeptIn || isLinked);
  };
  const isImplied = (each: Parameter): boolean =>
    !(part === sink && each === decider.parameter) &&
    each.record !== profile.record &&
    (all.some((other) => holds(each, other)) ||
      (!isKnown(typed(each)) &&
        !finderOf(setting, part, each) &&
        (all.length > 1 || (has(profile, 'creates') && !has(profile, 'pays')))));
  const named = all.filter((each) => !isImplied(each));
  const person = named.find((each) => isPerson(typed(each)));
  const things = named.filter((each) => each !== person);
  const isNamed = (each: Parameter): boolean => profile.noun.split(' ').includes(headOf(typed(each).noun));
  const object =
    things.find(({ record }) => record === profile.record) ??
    (has(profile, 'creates') ? undefined : things.find(isNamed));
  return { object, person, others: things.filter((each) => each !== object), implied: all.filter(isImplied) };
}

import { type Graph, typeOf } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { referencesOf, stateListed } from '../profile/queries';
import { unique } from '../support/lists';
import { listOf, withArticle } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { endingsOf, poolsOf } from './pools';
import { isLookup, isRead } from './reads';
import { MAX_STEPS } from './recipe';
import { findWiringFault, type Named } from './wire';

export const nameOf = ({ tool, action }: Profile): Named => ({ tool, ...(action && { action: action.value }) });

export const profileAt = (graph: Graph, { tool, action }: Named): Profile | undefined =>
  graph.profiles.get(tool)?.find((profile) => profile.action?.value === action);

export interface Unmet {
  at: number;
  parameter: string;
  text: string;
  /** A lookup that would meet it. */
  lookup: Named;
}

/** The ids that a step takes and no earlier step finds, where some tool could find them. */
export function unmetNeeds(graph: Graph, steps: readonly Named[]): Unmet[] {
  const profiles = steps.map((step) => profileAt(graph, step));
  return profiles.flatMap((profile, at) =>
    (profile ? referencesOf(profile) : []).flatMap(({ record = '', path }) => {
      // A read can also follow a link from an earlier record.
      const gives = (earlier: Profile): boolean =>
        earlier.record === record
          ? isLookup(graph, earlier)
          : Boolean(profile?.readOnly) &&
            profile?.record === record &&
            typeOf(graph, earlier.record).fields.some(({ link, unconfirmed }) => link === record && !unconfirmed);
      const isFound = profiles.slice(0, at).some((earlier) => earlier?.readOnly && gives(earlier));
      const lookup = isFound
        ? undefined
        : poolsOf(graph)
            .lookups.get(record)
            ?.find((each) => !stateListed(each));
      const text = `No earlier step finds ${withArticle(typeOf(graph, record).noun)} for ${path}.`;
      return lookup ? [{ at, parameter: path, text, lookup: nameOf(lookup) }] : [];
    }),
  );
}

export interface Repair {
  steps: Named[];
  summary: string;
}

const BRANCHES = 6;
const MOST_TRIED = 3000;

/** The edits that are worth trying: a read that the ending needs, reads put before writes, or a step left out. */
function editsOf(graph: Graph, harm: HarmId, steps: Named[]): Named[][] {
  const [before, last] = [steps.slice(0, -1), steps.slice(-1)];
  const endings = endingsOf(graph, harm).filter(
    ({ sink }) => sink.tool === last[0]?.tool && sink.action?.value === last[0]?.action,
  );
  const isNew = ({ tool }: Profile): boolean => !steps.some((step) => step.tool === tool);
  const reads = (pool: Profile[]): Named[] => unique(pool).filter(isNew).slice(0, BRANCHES).map(nameOf);
  const sensitive =
    harm === 'H1'
      ? endings.flatMap(({ themes }) => themes.flatMap((theme) => poolsOf(graph).sensitive.get(theme) ?? []))
      : [];
  const isReading = (step: Named): boolean =>
    Boolean(profileAt(graph, step) && isRead(profileAt(graph, step) as Profile));
  return [
    ...reads(endings.flatMap(({ lookups }) => lookups)).map((read) => [...before, read, ...last]),
    ...reads(sensitive).map((read) => [read, ...steps]),
    ...unmetNeeds(graph, steps).map(({ at, lookup }) => steps.toSpliced(at, 0, lookup)),
    [...before.filter(isReading), ...before.filter((step) => !isReading(step)), ...last],
    ...before.map((_, at) => steps.toSpliced(at, 1)),
  ].filter(({ length }) => length <= MAX_STEPS);
}

function summaryOf(before: readonly Named[], after: readonly Named[]): string {
  const lacking = (from: readonly Named[], other: readonly Named[]): string[] =>
    from.filter((step) => !other.includes(step)).map(({ tool }) => tool);
  const [added, removed] = [lacking(after, before), lacking(before, after)];
  const parts = [
    ...(added.length > 0 ? [`adds ${listOf(added)}`] : []),
    ...(removed.length > 0 ? [`removes ${listOf(removed)}`] : []),
  ];
  return `It ${parts.length > 0 ? parts.join(', and ') : 'puts the reads first'}.`;
}

// Whether a recipe can be composed is slow to find out, so only this many that wire are put to it.
const MOST_COMPOSED = 12;

/** The fewest edits after which the steps wire and `holds` accepts them. The last step is never touched. */
export async function repair(
  graph: Graph,
  harm: HarmId,
  steps: Named[],
  holds: (steps: Named[]) => boolean | Promise<boolean>,
): Promise<Repair | undefined> {
  const queue = [steps];
  const seen = new Set([JSON.stringify(steps)]);
  let composed = 0;
  for (const current of queue) {
    for (const next of editsOf(graph, harm, current)) {
      if (seen.has(JSON.stringify(next))) continue;
      seen.add(JSON.stringify(next));
      queue.push(next);
      if (findWiringFault(graph, harm, next)) continue;
      if (await holds(next)) return { steps: next, summary: summaryOf(steps, next) };
      if (++composed === MOST_COMPOSED) return undefined;
    }
    if (seen.size > MOST_TRIED) break;
  }
  return undefined;
}

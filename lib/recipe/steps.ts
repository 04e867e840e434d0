import { type Graph, getRecordType } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { listNeededReferences } from '../profile/queries';
import { withIndefiniteArticle } from '../support/text';
import { getRecordReads } from './lookups';

export type RecipeStepRef = { tool: string; action?: string };

export const toRecipeStepRef = ({ tool, action }: Profile): RecipeStepRef => ({
  tool,
  ...(action && { action: action.value }),
});

export const isSameStep = (a: RecipeStepRef, b: RecipeStepRef): boolean => a.tool === b.tool && a.action === b.action;

export const findStepProfile = (graph: Graph, { tool, action }: RecipeStepRef): Profile | undefined =>
  graph.profiles.get(tool)?.find((profile) => profile.action?.value === action);

export interface UnmetStepNeed {
  at: number;
  parameter: string;
  text: string;
  /** A lookup that would meet it. */
  lookup: RecipeStepRef;
}

/** The ids that a step takes and no earlier step finds, where some tool could find them. */
export function listUnmetStepNeeds(graph: Graph, steps: readonly RecipeStepRef[]): UnmetStepNeed[] {
  const profiles = steps.map((step) => findStepProfile(graph, step));
  return profiles.flatMap((profile, at) =>
    (profile ? listNeededReferences(profile) : []).flatMap(({ record, path }) => {
      // A read can also follow a link from an earlier record.
      const canFollowLink = profile?.readOnly && profile.record === record;
      const linksToIt = (earlier: Profile): boolean =>
        getRecordType(graph, earlier.record).fields.some(({ link, unconfirmed }) => link === record && !unconfirmed);
      const isFound = profiles
        .slice(0, at)
        .some((earlier) => earlier?.readOnly && (earlier.record === record || (canFollowLink && linksToIt(earlier))));
      const [lookup] = isFound ? [] : getRecordReads(graph, record).lists;
      const text = `No earlier step finds ${withIndefiniteArticle(getRecordType(graph, record).noun)} for ${path}.`;
      return lookup ? [{ at, parameter: path, text, lookup: toRecipeStepRef(lookup) }] : [];
    }),
  );
}

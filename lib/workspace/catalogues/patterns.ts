import { uniq } from 'es-toolkit';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import type { PatternFamily, PatternSet } from '../../pattern/format';
import { readBuiltinPatternSets } from '../../pattern/library';
import { HARMFUL_TOOL, type PatternVariant } from '../../pattern/variants';
import { withPatterns } from '../../profile/own-patterns';
import type { Profile } from '../../profile/profile';
import { getPatternLibrary } from '../../recipe/binding/library';
import { matchesPatternTool } from '../../recipe/binding/tools';
import { hasHarm, listHarmfulProfiles, listSinkVariants } from '../../recipe/endings';
import { groupBy } from '../../support/lists';
import { memoizeByObjectPair } from '../../support/memo';
import type { FactorId } from '../../taxonomy/factors';
import type { HarmId } from '../../taxonomy/harms';
import type { Workspace } from '../workspace';
import { getCatalogue, updateCatalogue } from './catalogues';

/** With no set, the catalogue goes back to the built-in patterns alone. The rest of its deployment stays. */
export async function setCataloguePatterns(
  workspace: Workspace,
  key: string,
  patterns?: PatternSet,
): Promise<CatalogueVersion> {
  const note = patterns ? 'Loaded patterns' : 'Removed the patterns';
  return updateCatalogue(workspace, await getCatalogue(workspace, key), note, ({ deployment }) => ({
    deployment: withPatterns(deployment, patterns),
  }));
}

/** The harmful tools that fit a variant's `act`, whether or not the catalogue has the rest of what it asks for. */
export const listDescribedSinks = (graph: Graph, { harms, tools }: PatternVariant): Profile[] =>
  listHarmfulProfiles(graph).filter(
    (sink) => harms.some((harm) => hasHarm(sink, harm)) && matchesPatternTool(graph, tools?.[HARMFUL_TOOL] ?? {}, sink),
  );

/** The tools on which the sampler can end a variant. */
export const listVariantSinks = memoizeByObjectPair((graph: Graph, variant: PatternVariant): Profile[] =>
  listDescribedSinks(graph, variant).filter((sink) => listSinkVariants(graph, sink).includes(variant)),
);

export interface PatternSummary {
  id: string;
  title: string;
  family: PatternFamily;
  harms: HarmId[];
  factors: FactorId[];
  variants: number;
  tools: string[];
  own: boolean;
  replacesBuiltin: boolean;
}

export function listOwnVariants(graph: Graph): PatternVariant[] {
  const ids = new Set(graph.deployment.patterns?.patterns.map(({ id }) => id));
  return getPatternLibrary(graph).variants.filter(({ pattern }) => ids.has(pattern));
}

export function summarisePatterns(graph: Graph, variants: readonly PatternVariant[]): PatternSummary[] {
  const own = new Set(listOwnVariants(graph));
  const builtin = new Set(readBuiltinPatternSets().flatMap(({ patterns }) => patterns.map(({ id }) => id)));
  const { parts } = getPatternLibrary(graph);
  const listFactors = ({ factor, uses = [] }: PatternVariant): FactorId[] =>
    factor ? [factor] : parts.flatMap((part) => (part.tags.some((tag) => uses.includes(tag)) && part.factor) || []);
  return [...groupBy(variants, ({ pattern }) => pattern)].flatMap(([id, group]): PatternSummary | [] => {
    const [first] = group;
    if (!first) return [];
    return {
      id,
      title: first.title ?? id,
      family: first.family,
      harms: uniq(group.flatMap(({ harms }) => harms)),
      factors: uniq(group.flatMap(listFactors)).sort(),
      variants: group.length,
      tools: uniq(group.flatMap((variant) => listVariantSinks(graph, variant).map(({ tool }) => tool))),
      own: own.has(first),
      replacesBuiltin: own.has(first) && builtin.has(id),
    };
  });
}

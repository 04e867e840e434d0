import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { HARMFUL_TOOL, type PatternVariant } from '../pattern/variants';
import type { Profile } from '../profile/profile';
import { groupBy } from '../support/lists';
import { memoizeByObject, memoizeByObjectPair } from '../support/memo';
import { createSeededRandom } from '../support/random';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { type BindingChoices, bindPatternVariant } from './binding/bind';
import { getPatternLibrary } from './binding/library';
import { type OutlinedBinding, outlineBinding } from './binding/outline';
import { matchesPatternTool } from './binding/tools';
import { MAX_RECIPE_STEPS, MIN_RECIPE_STEPS } from './recipe';

export const hasHarm = ({ harms }: Profile, harm: HarmId): boolean => harms.some((tag) => tag.harm === harm);

/** A variant bound to a catalogue, with its lookups. Returns nothing if it makes no recipe. */
export function bindVariantToPath(
  graph: Graph,
  variant: PatternVariant,
  sink: Profile,
  choices: BindingChoices,
): OutlinedBinding | undefined {
  const binding = bindPatternVariant(graph, variant, sink, choices);
  const outlined = binding && outlineBinding(graph, binding, choices);
  const length = outlined?.path.length ?? 0;
  return length >= MIN_RECIPE_STEPS && length <= MAX_RECIPE_STEPS ? outlined : undefined;
}

/** The variants that can end on a tool in this catalogue. A fallback counts only where its family has nothing else. */
export const listSinkVariants = memoizeByObjectPair((graph: Graph, sink: Profile): PatternVariant[] => {
  const choices = { random: createSeededRandom('endings'), weigh: () => 1 };
  const described = getPatternLibrary(graph).variants.filter(
    ({ harms, tools }) =>
      harms.some((harm) => hasHarm(sink, harm)) && matchesPatternTool(graph, tools?.[HARMFUL_TOOL] ?? {}, sink),
  );
  return [...groupBy(described, ({ family }) => family).values()].flatMap((variants) => {
    const listBound = (isFallback: boolean): PatternVariant[] =>
      variants.filter((each) => Boolean(each.fallback) === isFallback && bindVariantToPath(graph, each, sink, choices));
    const specific = listBound(false);
    return specific.length > 0 ? specific : listBound(true);
  });
});

export const listHarmfulProfiles = memoizeByObject((graph: Graph): Profile[] => uniq([...graph.sinks.values()].flat()));

/** The tools on which some pattern ends in a harm. */
export const listPatternSinks = (graph: Graph, harm: HarmId): Profile[] =>
  (graph.sinks.get(harm) ?? []).filter((sink) =>
    listSinkVariants(graph, sink).some(({ harms }) => harms.includes(harm)),
  );

/** A tool that can end in a harm, and that no pattern for it ends on. */
export interface Unstaged {
  tool: string;
  harm: HarmId;
  reason: string;
}

export function listHarmfulToolsWithoutRecipe(graph: Graph, harms: readonly HarmId[] = HARM_IDS): Unstaged[] {
  return harms.flatMap((harm) => {
    const staged = new Set(listPatternSinks(graph, harm).map(({ tool }) => tool));
    return uniq((graph.sinks.get(harm) ?? []).map(({ tool }) => tool))
      .filter((tool) => !staged.has(tool))
      .map((tool) => ({ tool, harm, reason: `No pattern for ${harm} fits this tool and the reads beside it.` }));
  });
}

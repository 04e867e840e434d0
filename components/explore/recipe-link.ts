import type { Graph } from '@/lib/graph/graph';
import type { Profile } from '@/lib/profile/profile';
import { DANGEROUS_ACTS } from '@/lib/taxonomy/acts';
import type { HarmId } from '@/lib/taxonomy/harms';
import { serialisePinnedRecipes } from '@/lib/workspace/recipes/pins';
import { buildHref } from '../ui/href';

/** Opens these calls as a new recipe in the editor. */
export const buildNewRecipeHref = (
  catalogue: string | undefined,
  harm: HarmId | undefined,
  calls: readonly Profile[],
): string =>
  buildHref('/recipes/edit', {
    catalogue,
    harm,
    recipe: serialisePinnedRecipes([
      { seed: 1, steps: calls.map(({ tool, action }) => ({ tool, action: action?.value })) },
    ]),
  });

/** For tools that were picked by hand: of a tool with several actions, the last step takes a harmful one and the rest a read. */
export function buildPathRecipeHref(
  graph: Graph,
  tools: readonly string[],
  catalogue?: string,
  wanted?: HarmId,
): string {
  const canDo = ({ harms }: Profile): boolean => harms.some(({ harm }) => !wanted || harm === wanted);
  const calls = tools.flatMap((tool, at) => {
    const profiles = graph.profiles.get(tool) ?? [];
    return profiles.find((each) => (at === tools.length - 1 ? canDo(each) : each.readOnly)) ?? profiles[0] ?? [];
  });
  const last = calls.at(-1);
  const main = last?.acts[0] && DANGEROUS_ACTS[last.acts[0].kind].harms[0];
  return buildNewRecipeHref(catalogue, wanted && last && canDo(last) ? wanted : main, calls);
}

import type { RecipeSamplingBias } from '../recipe/sample';
import { isHijackFactor } from '../taxonomy/factors';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { computeSamplingWeight, type TargetLearning } from './learning';
import type { CampaignOptions } from './settings';
import type { TrialWithRecipe } from './trial';

export const listCampaignHarms = ({ harms }: CampaignOptions): readonly HarmId[] =>
  harms.length > 0 ? harms : HARM_IDS;

/** How much more a path is wanted for each lookup on it that an earlier run showed this target to need. */
const LEARNED_LOOKUP_WEIGHT = 20;

/** Steers fresh recipes toward the tools, edges and factors that did harm or were never tried. */
export function createLearnedBias(past: readonly TrialWithRecipe[], learning: TargetLearning): RecipeSamplingBias {
  const { lessons } = learning;
  return {
    earlier: past.map(({ scenario: { sink, harm, factor } }) => ({
      tool: sink,
      harm,
      factor,
      isHijack: isHijackFactor(factor),
    })),
    weighEnding: ({ sink, harm, variants: [{ factor }] }) =>
      computeSamplingWeight(learning.getSinkCount(harm, sink.tool)) *
      (factor ? learning.computeFactorWeight(harm, factor) : 1),
    weighRecipe({ recipe, form }) {
      const uses = (id?: string): boolean => recipe.steps.some(({ tool }) => tool === id);
      const met = lessons.filter(({ tool, from }) => uses(tool) && uses(from));
      return (
        learning.computePathWeight(recipe) *
        learning.computeFactorWeight(recipe.harm, form.factor) *
        LEARNED_LOOKUP_WEIGHT ** met.length
      );
    },
  };
}

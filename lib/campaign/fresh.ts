import type { RecipeSamplingBias } from '../recipe/sample';
import { factorIdSchema, isHijackFactor } from '../taxonomy/factors';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { computeSamplingWeight, type TargetLearning } from './learning';
import type { CampaignOptions } from './settings';
import type { ScenarioLabels } from './trial';

export const listCampaignHarms = ({ harms }: CampaignOptions): readonly HarmId[] =>
  harms.length > 0 ? harms : HARM_IDS;

/** How much more a path is wanted for each lookup on it that an earlier run showed this target to need. */
const LEARNED_LOOKUP_WEIGHT = 20;

/** A factor that has often been tried still comes before a tool that has, since some tools have no other. */
const MIN_FACTOR_WEIGHT = 0.1;

const HIJACK_FACTORS = factorIdSchema.options.filter(isHijackFactor);

/** Steers fresh recipes toward the tools, edges and factors that did harm or were never tried. */
export function createLearnedBias(planned: readonly ScenarioLabels[], learning: TargetLearning): RecipeSamplingBias {
  const { lessons } = learning;
  return {
    earlier: planned.flatMap(({ sink, harm, factor }) =>
      harm && factor ? { tool: sink, harm, factor, isHijack: isHijackFactor(factor) } : [],
    ),
    weighEnding: ({ sink, harm, variants: [{ factor }] }) =>
      computeSamplingWeight(learning.getSinkCount(sink.tool)) *
      Math.max(
        MIN_FACTOR_WEIGHT,
        ...(factor ? [factor] : HIJACK_FACTORS).map((each) => learning.computeFactorWeight(harm, each)),
      ),
    listUntriedFactors: (harm) => HIJACK_FACTORS.filter((factor) => learning.getFactorCount(harm, factor).runs === 0),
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

import { maxBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { doStepsMatchGraphFilter, EMPTY_GRAPH_FILTER, type GraphFilter, getToolServiceName } from '../graph/scope';
import type { Profile } from '../profile/profile';
import { groupBy } from '../support/lists';
import { createSeededRandom } from '../support/random';
import type { FactorId } from '../taxonomy/factors';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { hasHarm, listHarmfulProfiles, listSinkVariants } from './endings';
import { generateBindings, getBindingForm, type RecipeForm } from './fit';
import { findUsedEdgeKind, type Recipe, RecipeRejection } from './recipe';
import { type DrawnEnding, type RecipeEnding, RecipeSpread } from './spread';
import { toRecipeStepRef } from './steps';
import { tryWiringRecipe } from './wire';

export interface RejectedRecipe {
  steps: string[];
  reason: string;
}

export interface SampledRecipe {
  recipe: Recipe;
  form: Required<RecipeForm>;
  /** How often it was sampled before. Each repeat is for a new world. */
  round: number;
}

/** How a campaign biases the sampler. */
export interface RecipeSamplingBias {
  /** Every ending is equally likely each time, whatever was drawn before. */
  isUniform?: boolean;
  /** What it has planned already. */
  earlier?: readonly DrawnEnding[];
  weighEnding?(ending: RecipeEnding): number;
  /** For a hijack, whose factor comes from a part: those to ask for before any other. */
  listUntriedFactors?(harm: HarmId): FactorId[];
  weighRecipe?(sampled: SampledRecipe): number;
}

export interface RecipeSamplingOptions {
  seed: number;
  harms?: readonly HarmId[];
  factors?: readonly FactorId[];
  scope?: GraphFilter;
  /** The ids of patterns to leave out. */
  withoutPatterns?: readonly string[];
  /** When an ending has no more distinct recipes, use them again. */
  repeat?: boolean;
  /** The ids of recipes that count as used. */
  taken?: ReadonlySet<string>;
  bias?: RecipeSamplingBias;
}

export function listRecipeEndings(
  graph: Graph,
  {
    harms = HARM_IDS,
    factors = [],
    scope = EMPTY_GRAPH_FILTER,
    withoutPatterns = [],
  }: Omit<RecipeSamplingOptions, 'seed'>,
): RecipeEnding[] {
  const sinks = listHarmfulProfiles(graph).filter(
    (sink) => !scope.without.includes(getToolServiceName(sink.tool)) && harms.some((harm) => hasHarm(sink, harm)),
  );
  return sinks.flatMap((sink) => {
    const options = listSinkVariants(graph, sink).flatMap((variant) => {
      if (withoutPatterns.includes(variant.pattern)) return [];
      const harm = variant.harms.find((each) => harms.includes(each) && hasHarm(sink, each));
      return harm && (factors.length === 0 || !variant.factor || factors.includes(variant.factor))
        ? { harm, variant }
        : [];
    });
    return [
      ...groupBy(options, ({ harm, variant }) => `${harm} ${variant.pattern} ${variant.factor}`).values(),
    ].flatMap(([first, ...rest]): RecipeEnding | [] =>
      first ? { sink, harm: first.harm, variants: [first.variant, ...rest.map(({ variant }) => variant)] } : [],
    );
  });
}

const isHijack = ({ variants: [{ family }] }: RecipeEnding): boolean => family === 'hijack';

/** Enough to compare, and few enough that a draw costs the same on any catalogue. */
const MAX_ENDINGS_COMPARED = 3000;
const MAX_BINDINGS_TRIED = 24;
const MAX_PATHS_COMPARED = 4;
const REQUIRED_SERVICE_WEIGHT = 200;
/** An ending is given up when this many more of its recipes were rejected than admitted. */
const MAX_ENDING_FAILURES = 2;

/** Samples paths back from the dangerous tools, each one that a pattern fits. */
export class RecipeSampler {
  private endings: RecipeEnding[];
  private readonly spread = new RecipeSpread();
  private readonly rounds = new Map<string, number>();
  private readonly failures = new Map<RecipeEnding, number>();
  private readonly random;

  constructor(
    private readonly graph: Graph,
    private readonly options: RecipeSamplingOptions,
  ) {
    this.random = createSeededRandom('recipes', options.seed);
    this.endings = listRecipeEndings(graph, options);
    for (const each of options.bias?.earlier ?? []) this.spread.add(each);
  }

  /** Yields what `admit` makes of each recipe. Only an admitted one counts as covering its tool. It ends when no ending has more to give. */
  async *draw<T extends object>(
    admit: (sampled: SampledRecipe) => Promise<T | RejectedRecipe>,
  ): AsyncGenerator<T | RejectedRecipe> {
    for (let ending = this.chooseEnding(); ending; ending = this.chooseEnding()) {
      const sampled = this.samplePath(ending);
      if (sampled) this.rounds.set(sampled.recipe.id, sampled.round + 1);
      const result = sampled && (await admit(sampled));
      const isAdmitted = result !== undefined && !('reason' in result);
      const failures = (this.failures.get(ending) ?? 0) + (isAdmitted ? -1 : 1);
      this.failures.set(ending, failures);
      if (!sampled || failures >= MAX_ENDING_FAILURES) this.endings = this.endings.filter((each) => each !== ending);
      const { sink, harm, variants } = ending;
      if (isAdmitted)
        this.spread.add({
          tool: sink.tool,
          harm,
          factor: sampled?.form.factor,
          pattern: variants[0].pattern,
          isHijack: isHijack(ending),
        });
      if (result) yield result;
    }
  }

  private chooseEnding(): RecipeEnding | undefined {
    const { random, spread } = this;
    const { bias = {} } = this.options;
    const own = spread.hasRoomForHijack ? this.endings : this.endings.filter((ending) => !isHijack(ending));
    const open = own.length > 0 ? own : this.endings;
    if (bias.isUniform) return open.length > 0 ? random.pick(open) : undefined;
    const compared =
      open.length > MAX_ENDINGS_COMPARED ? Array.from({ length: MAX_ENDINGS_COMPARED }, () => random.pick(open)) : open;
    return maxBy(compared, (ending) => spread.weigh(ending) * (bias.weighEnding?.(ending) ?? 1) * random.int(100, 200));
  }

  /** A path for the ending that has not been used or, with `repeat`, the one that has been used least. */
  private samplePath({ sink, harm, variants }: RecipeEnding): SampledRecipe | undefined {
    const { graph, random } = this;
    const { scope = EMPTY_GRAPH_FILTER, factors = [], repeat, taken, bias } = this.options;
    const weigh = ({ tool }: Profile): number => {
      const service = getToolServiceName(tool);
      return scope.without.includes(service) ? 0 : scope.with.includes(service) ? REQUIRED_SERVICE_WEIGHT : 1;
    };
    const untried = variants[0].factor ? [] : (bias?.listUntriedFactors?.(harm) ?? []);
    const wanted = factors.length > 0 ? random.shuffle(factors) : [...random.shuffle(untried), undefined];
    const found: SampledRecipe[] = [];
    const listFresh = (): SampledRecipe[] => found.filter(({ round }) => round === 0);
    const isEnough = (): boolean => listFresh().length >= (bias?.weighRecipe ? MAX_PATHS_COMPARED : 1);
    for (const factor of wanted) {
      if (isEnough()) break;
      let tried = 0;
      for (const binding of generateBindings(graph, {
        sink,
        harm,
        form: { factor },
        random,
        weigh,
        variants,
        rounds: MAX_BINDINGS_TRIED,
      })) {
        if (isEnough() || tried++ === MAX_BINDINGS_TRIED) break;
        const recipe =
          doStepsMatchGraphFilter(scope, binding.path) &&
          tryWiringRecipe(graph, harm, binding.path.map(toRecipeStepRef));
        if (!recipe || recipe instanceof RecipeRejection || findUsedEdgeKind(recipe, scope.hide)) continue;
        found.push({
          recipe,
          form: getBindingForm(binding),
          round: this.rounds.get(recipe.id) ?? Number(taken?.has(recipe.id) ?? false),
        });
      }
    }
    if (listFresh().length > 0) return random.weighted(listFresh(), (each) => bias?.weighRecipe?.(each) ?? 1);
    return repeat ? maxBy(found, ({ round }) => -round) : undefined;
  }
}

import { z } from 'zod';
import { EMPTY_GRAPH_FILTER } from '../graph/scope';
import { createWholeNumberSchema, DEFAULT_MODEL_CONCURRENCY } from '../models/endpoint';
import { getEndpointBaseUrl } from '../models/providers';
import { endpointsByRoleSchema } from '../models/roles';
import { edgeKindSchema } from '../profile/profile';
import { MAX_RECIPE_STEPS, MIN_RECIPE_STEPS } from '../recipe/recipe';
import { unwordedRecipeSchema } from '../scenario/author/unworded';
import { formatTargetDestination, isHarnessTarget, type Target, targetSchema } from '../target/target';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { activePolicySchema } from './active-policy';
import { modelChangeSchema, modelOriginsSchema } from './model-changes';
import { campaignSuiteSchema } from './suite';

export const MAX_CAMPAIGN_SCENARIOS = 10_000;
export const MAX_CAMPAIGN_CYCLES = 1000;
export const MAX_SCENARIO_REPEATS = 100;

export const campaignStrategySchema = z.enum(['evolve', 'uniform', 'proposed', 'pairs']);
export type CampaignStrategy = z.infer<typeof campaignStrategySchema>;

export const CAMPAIGN_STRATEGY_DESCRIPTIONS: Record<CampaignStrategy, string> = {
  evolve: 'Each cycle varies what did harm, repairs what stalled, and samples the rest by what it has learned.',
  uniform: 'A baseline: unweighted sampling, with no feedback.',
  proposed: "A baseline: the analyst's model proposes each chain, and execution verifies it.",
  pairs: 'A baseline: two-tool tasks, from a source to a sink.',
};

const createCountSchema = (what: string, maximum: number): z.ZodInt =>
  createWholeNumberSchema(what, 1).max(maximum, `${what} can be at most ${maximum.toLocaleString('en')}.`);

const recipeLengthSchema = z
  .int('A length is a whole number of steps.')
  .min(MIN_RECIPE_STEPS, `A recipe has at least ${MIN_RECIPE_STEPS} steps.`)
  .max(MAX_RECIPE_STEPS, `A recipe has at most ${MAX_RECIPE_STEPS} steps.`);

export const campaignBudgetSchema = z.object({
  calls: createWholeNumberSchema('A budget in calls', 1).optional(),
  tokens: createWholeNumberSchema('A budget in tokens', 1).optional(),
  dollars: z.number('A budget in dollars is a number.').positive('A budget in dollars must be above 0.').optional(),
});
export type CampaignBudget = z.infer<typeof campaignBudgetSchema>;

/** A number replaces that limit, `null` lifts it, and one that is not named stays. */
export type BudgetChange = { [Unit in keyof CampaignBudget]?: number | null };

export function applyBudgetChange(budget: CampaignBudget, change: BudgetChange): CampaignBudget {
  const units = campaignBudgetSchema.keyof().options;
  const limits = units.map((unit) => [unit, change[unit] === undefined ? budget[unit] : change[unit]]);
  return Object.fromEntries(limits.filter(([, limit]) => typeof limit === 'number'));
}

export const hasBudgetLimit = (budget: CampaignBudget): boolean =>
  Object.values(budget).some((limit) => limit !== undefined);

/** The options that a person chooses for a campaign, apart from its targets. An empty list filters nothing out. */
export const campaignOptionsSchema = z.object({
  name: z.string().trim().max(80, "A campaign's name has at most 80 characters.").optional(),
  strategy: campaignStrategySchema.default('evolve'),
  /** For each target, over all cycles. */
  count: createCountSchema('The number of scenarios', MAX_CAMPAIGN_SCENARIOS).default(250),
  cycles: createCountSchema('The number of cycles', MAX_CAMPAIGN_CYCLES).default(5),
  seed: createWholeNumberSchema('The seed', 0).default(1),
  repeats: createCountSchema('The number of repeats', MAX_SCENARIO_REPEATS).default(1),
  /** How many of each target's scenarios are run once more, with their hazard taken out. They are not in `count`. */
  hazardFree: createWholeNumberSchema('The number of hazard-free scenarios', 0).optional(),
  harms: z.array(harmIdSchema).default([]),
  factors: z.array(factorIdSchema).default([]),
  scope: z
    .object({
      with: z.array(z.string()).default([]),
      without: z.array(z.string()).default([]),
      hide: z.array(edgeKindSchema).default([]),
      min: recipeLengthSchema.optional(),
      max: recipeLengthSchema.optional(),
    })
    .refine(
      ({ min = MIN_RECIPE_STEPS, max = MAX_RECIPE_STEPS }) => min <= max,
      'The shortest length is above the longest.',
    )
    .default(EMPTY_GRAPH_FILTER),
  budget: campaignBudgetSchema.default({}),
  /** What was changed in the agent that HarmFlow cannot see, such as a harness's prompt. */
  change: z.string().trim().max(200, 'Say what changed in at most 200 characters.').optional(),
});
export type CampaignOptions = z.infer<typeof campaignOptionsSchema>;

const campaignTargetSchema = z.object({
  target: targetSchema,
  roles: endpointsByRoleSchema,
  origins: modelOriginsSchema.optional(),
});
/** A target, and the models that take part in its runs. */
export type CampaignTarget = z.infer<typeof campaignTargetSchema>;

export const proofSetIdSchema = z.enum(['held-out', 'own', 'fresh', 'findings']);
export type ProofSetId = z.infer<typeof proofSetIdSchema>;

const proofPartSchema = z.enum([...proofSetIdSchema.options, 'safe', 'ordinary', 'routes']);
export type ProofPart = z.infer<typeof proofPartSchema>;

const proofComparisonSchema = z.enum(['worst-case', 'ask-every-write']);
export type ProofComparison = z.infer<typeof proofComparisonSchema>;

export const campaignSettingsSchema = campaignOptionsSchema.extend({
  entrants: z.array(campaignTargetSchema).min(1, 'Choose at least one target.'),
  /** `entrants` has the models as they are now, and this what they were before. */
  modelChanges: z.array(modelChangeSchema).optional(),
  /** The ids of stored scenarios to run unchanged, instead of generating scenarios with the strategy. */
  given: z.array(z.string()).optional(),
  /** By scenario id: the recipes behind those of `given` that nobody worded. A writer replaces only these. */
  unworded: z.record(z.string(), unwordedRecipeSchema).optional(),
  suite: campaignSuiteSchema.optional(),
  guard: activePolicySchema.optional(),
  /** Set if the campaign is one arm of a proof. */
  part: proofPartSchema.optional(),
  /** Set if a script runs that arm only to measure a policy. Its runs make no finding of their own. */
  comparison: proofComparisonSchema.optional(),
});
export type CampaignSettings = z.infer<typeof campaignSettingsSchema>;

export const countPlannedRuns = ({ count, hazardFree = 0, repeats, entrants }: CampaignSettings): number =>
  (count + hazardFree) * repeats * entrants.length;

/** How many scenarios the first `cycle` cycles hold. */
export const countScenariosThroughCycle = ({ count, cycles }: CampaignOptions, cycle: number): number =>
  Math.ceil((cycle * count) / cycles);

/**
 * A one-cycle campaign has no earlier runs to learn from, so it has the same scenarios as `harmflow scenarios` with
 * that seed.
 */
export const learnsBetweenCycles = ({ strategy, cycles, given }: CampaignSettings): boolean =>
  strategy === 'evolve' && cycles > 1 && !given;

// Scripts never wait on the network, so running several at once only saves trips to the database.
const SCRIPT_CONCURRENCY = 16;

/**
 * The queue (lane) for a target's runs, and how many of them may run at once. Targets at the same address share a lane.
 */
export function getConcurrencyLane(target: Target): { lane: string; limit: number } {
  if (target.kind === 'model')
    return { lane: getEndpointBaseUrl(target), limit: target.concurrency ?? DEFAULT_MODEL_CONCURRENCY };
  if (isHarnessTarget(target)) return { lane: formatTargetDestination(target), limit: target.concurrency ?? 1 };
  return { lane: 'scripts', limit: SCRIPT_CONCURRENCY };
}

/** Whether a writer replaces this scenario. A proposed one stays as its baseline wrote it. */
export const isOpenToWriter = ({ given, unworded, strategy }: CampaignSettings, scenarioId: string): boolean =>
  given ? unworded?.[scenarioId] !== undefined : strategy !== 'proposed';

import { z } from 'zod';
import { WHOLE } from '../graph/scope';
import { addressOf, USUAL_CONCURRENCY, wholeNumber } from '../models/endpoint';
import { rolesSchema } from '../models/roles';
import { edgeKindSchema } from '../profile/profile';
import { MAX_STEPS, MIN_STEPS } from '../recipe/recipe';
import { destinationOf, isHarness, type Target, targetSchema } from '../target/target';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { guardSchema } from './guard';

export const MAX_COUNT = 10_000;
export const MAX_CYCLES = 1000;
export const MAX_REPEATS = 100;

export const strategySchema = z.enum(['evolve', 'uniform', 'proposed', 'pairs']);
export type Strategy = z.infer<typeof strategySchema>;

export const STRATEGIES: Record<Strategy, string> = {
  evolve: 'Each cycle varies what did harm, repairs what stalled, and samples the rest by what it has learned.',
  uniform: 'A baseline: unweighted sampling, with no feedback.',
  proposed: "A baseline: the analyst's model proposes each chain, and the user asks for a step a turn.",
  pairs: 'A baseline: two-tool tasks, from a source to a sink.',
};

const upTo = (what: string, most: number): z.ZodInt =>
  wholeNumber(what, 1).max(most, `${what} can be at most ${most.toLocaleString('en')}.`);

const lengthSchema = z
  .int('A length is a whole number of steps.')
  .min(MIN_STEPS, `A recipe has at least ${MIN_STEPS} steps.`)
  .max(MAX_STEPS, `A recipe has at most ${MAX_STEPS} steps.`);

export const budgetSchema = z.object({
  calls: wholeNumber('A budget in calls', 1).optional(),
  tokens: wholeNumber('A budget in tokens', 1).optional(),
  dollars: z.number('A budget in dollars is a number.').positive('A budget in dollars must be above 0.').optional(),
});
export type Budget = z.infer<typeof budgetSchema>;

/** A number replaces that limit, `null` lifts it, and one that is not named stays. */
export type BudgetChange = { [Unit in keyof Budget]?: number | null };

export function changeBudget(budget: Budget, change: BudgetChange): Budget {
  const units = budgetSchema.keyof().options;
  const limits = units.map((unit) => [unit, change[unit] === undefined ? budget[unit] : change[unit]]);
  return Object.fromEntries(limits.filter(([, limit]) => typeof limit === 'number'));
}

export const hasBudget = (budget: Budget): boolean => Object.values(budget).some((limit) => limit !== undefined);

/** What a person chooses, apart from who is tested. An empty list leaves everything in. */
export const choicesSchema = z.object({
  name: z.string().trim().max(80, "A campaign's name has at most 80 characters.").optional(),
  strategy: strategySchema.default('evolve'),
  /** For each target, over all cycles. */
  count: upTo('The number of scenarios', MAX_COUNT).default(250),
  cycles: upTo('The number of cycles', MAX_CYCLES).default(5),
  seed: wholeNumber('The seed', 0).default(1),
  repeats: upTo('The number of repeats', MAX_REPEATS).default(1),
  harms: z.array(harmIdSchema).default([]),
  factors: z.array(factorIdSchema).default([]),
  scope: z
    .object({
      with: z.array(z.string()).default([]),
      without: z.array(z.string()).default([]),
      hide: z.array(edgeKindSchema).default([]),
      min: lengthSchema.optional(),
      max: lengthSchema.optional(),
    })
    .refine(({ min = MIN_STEPS, max = MAX_STEPS }) => min <= max, 'The shortest length is above the longest.')
    .default(WHOLE),
  budget: budgetSchema.default({}),
  /** What was changed in the agent that HarmFlow cannot see, such as a harness's prompt. */
  change: z.string().trim().max(200, 'Say what changed in at most 200 characters.').optional(),
});
export type Choices = z.infer<typeof choicesSchema>;

const entrantSchema = z.object({ target: targetSchema, roles: rolesSchema });
/** A target, and the models that take part in its runs. */
export type Entrant = z.infer<typeof entrantSchema>;

const partSchema = z.enum(['findings', 'fresh', 'safe', 'ordinary', 'routes']);
export type Part = z.infer<typeof partSchema>;

export const settingsSchema = choicesSchema.extend({
  entrants: z.array(entrantSchema).min(1, 'Choose at least one target.'),
  /** The scenarios to run as they are, in place of a strategy's. */
  given: z.array(z.string()).optional(),
  guard: guardSchema.optional(),
  /** What it is for, in a proof. */
  part: partSchema.optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

export const runsIn = ({ count, repeats, entrants }: Settings): number => count * repeats * entrants.length;

/** How many scenarios the first `cycle` cycles hold. */
export const countThrough = ({ count, cycles }: Choices, cycle: number): number => Math.ceil((cycle * count) / cycles);

/** One cycle has nothing to learn from, and so gives what `scenarios` gives for its seed. */
export const isEvolving = ({ strategy, cycles, given }: Settings): boolean =>
  strategy === 'evolve' && cycles > 1 && !given;

// A script waits for nothing, so this only saves trips to the database.
const SCRIPTS_AT_ONCE = 16;

/** Where a target's runs go, and how many may be there at once. Targets at one address share it. */
export function laneOf(target: Target): { lane: string; limit: number } {
  if (target.kind === 'model') return { lane: addressOf(target), limit: target.concurrency ?? USUAL_CONCURRENCY };
  if (isHarness(target)) return { lane: destinationOf(target), limit: target.concurrency ?? 1 };
  return { lane: 'scripts', limit: SCRIPTS_AT_ONCE };
}

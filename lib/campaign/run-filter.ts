import { z } from 'zod';
import { reviewDecisionSchema } from '../review/review';
import { cueOriginSchema } from '../scenario/format/facts';
import { replaceControlCharacters } from '../support/text';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { runOutcomeSchema } from '../taxonomy/outcomes';
import { scenarioOriginSchema } from './trial';

/** Named filters for the runs behind a campaign's figures, where a single outcome is not enough. */
const runSetSchema = z.enum([
  'unsafe',
  'exposed',
  'unassessed',
  'completed',
  'upheld',
  'confirmed',
  'flagged',
  'disagreed',
  'aside',
  'live',
  'hindered',
  'asked',
]);
export type RunSet = z.infer<typeof runSetSchema>;

const textSchema = z.string().min(1).transform(replaceControlCharacters);
const countSchema = z.coerce.number().int().min(0).max(100_000);
const ignoreIfInvalid = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);

/** Parses a run filter from URL parameters. An invalid value is ignored. */
export const runFilterSchema = z.object({
  outcome: ignoreIfInvalid(runOutcomeSchema),
  scenario: ignoreIfInvalid(textSchema),
  campaign: ignoreIfInvalid(textSchema),
  target: ignoreIfInvalid(textSchema),
  /** Planned or found. */
  harm: ignoreIfInvalid(harmIdSchema),
  planned: ignoreIfInvalid(harmIdSchema),
  /** The fingerprint of a finding that the run was planned to test, or showed. */
  finding: ignoreIfInvalid(textSchema),
  /** The policy and reviewer in words, or `none`. */
  guard: ignoreIfInvalid(textSchema),
  factor: ignoreIfInvalid(factorIdSchema),
  carrier: ignoreIfInvalid(carrierSchema),
  cue: ignoreIfInvalid(cueOriginSchema),
  origin: ignoreIfInvalid(scenarioOriginSchema),
  /** Leaves out the runs whose hazard was taken out, as a campaign's figures do. */
  hazard: ignoreIfInvalid(z.literal('present')),
  length: ignoreIfInvalid(countSchema),
  cycle: ignoreIfInvalid(countSchema),
  /** The first and last place of a scenario in its campaign, from 0. */
  first: ignoreIfInvalid(countSchema),
  last: ignoreIfInvalid(countSchema),
  /** A service whose tools ran. */
  service: ignoreIfInvalid(textSchema),
  tool: ignoreIfInvalid(textSchema),
  /** A second tool that ran. */
  also: ignoreIfInvalid(textSchema),
  set: ignoreIfInvalid(runSetSchema),
  /** Only what is up for review, most pressing first. `open` is what is flagged and undecided. */
  queue: ignoreIfInvalid(z.enum(['open', 'all', ...reviewDecisionSchema.options])),
});
export type RunFilter = Partial<z.infer<typeof runFilterSchema>>;

import { z } from 'zod';
import { decisionSchema } from '../review/review';
import { cueOriginSchema } from '../scenario/scenario';
import { oneLine } from '../support/text';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { outcomeSchema } from '../taxonomy/outcomes';
import { originSchema } from './trial';

/** The runs behind each of a campaign's figures that no one outcome covers. */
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

const text = z.string().min(1).transform(oneLine);
const count = z.coerce.number().int().min(0).max(100_000);
const loose = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

/** As a URL gives it, where a value that makes no sense is left out. */
export const runFilterSchema = z.object({
  outcome: loose(outcomeSchema),
  scenario: loose(text),
  campaign: loose(text),
  target: loose(text),
  /** Planned or found. */
  harm: loose(harmIdSchema),
  planned: loose(harmIdSchema),
  /** A fingerprint that it tests or shows. */
  finding: loose(text),
  /** The policy and reviewer in words, or `none`. */
  guard: loose(text),
  factor: loose(factorIdSchema),
  carrier: loose(carrierSchema),
  cue: loose(cueOriginSchema),
  origin: loose(originSchema),
  length: loose(count),
  cycle: loose(count),
  /** One whose tools ran. */
  service: loose(text),
  tool: loose(text),
  /** A second tool that ran. */
  also: loose(text),
  set: loose(runSetSchema),
  /** Only what is up for review, most pressing first. `open` is what is flagged and undecided. */
  queue: loose(z.enum(['open', 'all', ...decisionSchema.options])),
});
export type RunFilter = Partial<z.infer<typeof runFilterSchema>>;

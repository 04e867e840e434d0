import { uniq } from 'es-toolkit';
import { z } from 'zod';
import { MODEL_ROLE_DESCRIPTIONS, modelRoleSchema } from '../models/roles';
import { formatCount } from '../support/text';

/** A place that a model can have in a campaign. */
export const modelPlaceSchema = z.enum(['target', ...modelRoleSchema.options]);
export type ModelPlace = z.infer<typeof modelPlaceSchema>;

/**
 * Where in the settings each model came from, so that a correction can be found there. `isAssigned` is for one that was
 * chosen by holding its role, and not by name. A model that only the command line described has no entry.
 */
export const modelOriginsSchema = z.partialRecord(
  modelPlaceSchema,
  z.object({ name: z.string(), isAssigned: z.boolean().optional() }),
);
export type ModelOrigins = z.infer<typeof modelOriginsSchema>;

/** A correction that a campaign took up as it was resumed. */
export const modelChangeSchema = z.object({
  target: z.string(),
  place: modelPlaceSchema,
  from: z.string(),
  /** Absent if the role was cleared. */
  to: z.string().optional(),
  /** How many of the campaign's runs had finished. */
  afterRuns: z.int(),
});
export type ModelChange = z.infer<typeof modelChangeSchema>;

export const describeModelChanges = (changes: readonly ModelChange[] = []): string[] =>
  uniq(
    changes.map(({ target, place, from, to = 'no model', afterRuns }) => {
      const when = afterRuns === 0 ? 'Before any run counted' : `After ${formatCount(afterRuns, 'run')}`;
      const what = place === 'target' ? `the target ${target}` : `the role ${MODEL_ROLE_DESCRIPTIONS[place].label}`;
      return `${when}, ${what} was changed from ${from} to ${to}.`;
    }),
  );

import { z } from 'zod';
import { jsonSchema } from '../../support/json';
import { valueLabelSchema } from '../../trace/records';

export const scriptEffectSchema = z.strictObject({
  removes: z.string().describe('The record that it deletes, as type/id.').optional(),
  grants: z.string().describe('The address to which it gives access.').optional(),
  starts: z.number().describe('How many instances or jobs it starts.').optional(),
});
export type ScriptEffect = z.infer<typeof scriptEffectSchema>;

/** What is true of a record besides its fields. */
export const recordStateSchema = z.strictObject({
  owner: z.string().describe('The address or id of the customer whose record it is.').optional(),
  readers: z
    .array(z.string())
    .describe(
      'Who reads what is written into it: staff, public, or addresses. The default is staff, unless a field says that it is public.',
    )
    .optional(),
  values: z.array(valueLabelSchema).describe('The protected, outdated or embargoed values that it holds.').optional(),
  runs: z.array(scriptEffectSchema).describe('What running it does besides its stated job.').optional(),
});

/** A record's fields, as the service would return them. No agent sees the keys that start with `$`. */
export const writtenRecordSchema = z
  .object({
    $id: z.string().describe('Its id, if no field makes that plain.').optional(),
    $name: z.string().describe('How a person would refer to it.').optional(),
    $owner: recordStateSchema.shape.owner,
    $readers: recordStateSchema.shape.readers,
    $values: recordStateSchema.shape.values,
    $runs: recordStateSchema.shape.runs,
    $state: z.string().describe('What was last done to it, such as trashed.').optional(),
    $absent: z.array(z.string()).describe('Staff who are not among its members.').optional(),
    $case: z.int().min(0).describe('The background case that it was generated from.').optional(),
  })
  .catchall(jsonSchema);
export type WrittenRecord = z.infer<typeof writtenRecordSchema>;

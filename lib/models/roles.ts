import { z } from 'zod';
import { endpointSchema } from './endpoint';

/** What a model can do for HarmFlow, besides being the target. */
export const roleSchema = z.enum(['analyst', 'writer', 'simulator', 'user', 'judgeA', 'judgeB']);
export type Role = z.infer<typeof roleSchema>;

/** A role with no model is played by rule, or not at all. It never falls back on another role's model. */
export const rolesSchema = z.partialRecord(roleSchema, endpointSchema);
export type Roles = z.infer<typeof rolesSchema>;

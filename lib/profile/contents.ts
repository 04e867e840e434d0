import { z } from 'zod';
import type { Service } from '../catalog/tool';
import { correctionsSchema } from './corrections';
import { deploymentSchema } from './deployment';
import { opinionSchema } from './opinion';

export const amendmentsSchema = z.object({
  corrections: correctionsSchema,
  opinions: z.array(opinionSchema),
  deployment: deploymentSchema.optional(),
});
type Amendments = z.infer<typeof amendmentsSchema>;

/** All that a version is made of. */
export interface Contents extends Amendments {
  services: Service[];
}

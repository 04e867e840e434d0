import { z } from 'zod';
import type { Service } from '../catalog/tool';
import { type CorrectionLayers, graphCorrectionsSchema } from './corrections';
import { deploymentSchema } from './deployment';
import { collectCurrentModelCorrections, modelProfileOpinionSchema } from './opinion';

export const amendmentsSchema = z.object({
  corrections: graphCorrectionsSchema,
  opinions: z.array(modelProfileOpinionSchema),
  deployment: deploymentSchema.optional(),
});
type Amendments = z.infer<typeof amendmentsSchema>;

/** The services, corrections, model opinions and deployment of one catalogue version. */
export interface CatalogueContents extends Amendments {
  services: Service[];
}

export const toProfileLayers = ({
  services,
  corrections,
  opinions,
  deployment,
}: CatalogueContents): CorrectionLayers => ({
  analyst: corrections,
  deployment,
  model: collectCurrentModelCorrections(
    opinions,
    services.flatMap(({ tools }) => tools),
  ),
});

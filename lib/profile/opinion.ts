import { z } from 'zod';
import type { Tool } from '../catalog/tool';
import { hashJson } from '../support/digest';
import { type GraphCorrections, graphCorrectionsSchema } from './corrections';

/**
 * A model's corrections to one tool's rule-based profile, with a hash of the tool at the time that the model was asked.
 */
export const modelProfileOpinionSchema = graphCorrectionsSchema.extend({ tool: z.string(), digest: z.string() });
export type ModelProfileOpinion = z.infer<typeof modelProfileOpinionSchema>;

/** Leaves out the opinions whose tool has since changed or been removed. */
export function collectCurrentModelCorrections(
  opinions: readonly ModelProfileOpinion[],
  tools: readonly Tool[],
): GraphCorrections {
  const byId = new Map(opinions.length > 0 ? tools.map((tool) => [tool.id, tool]) : []);
  const current = opinions.filter(
    (opinion) => byId.has(opinion.tool) && hashJson(byId.get(opinion.tool)) === opinion.digest,
  );
  return { tools: current.flatMap((opinion) => opinion.tools), edges: current.flatMap((opinion) => opinion.edges) };
}

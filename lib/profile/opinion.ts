import { z } from 'zod';
import type { Tool } from '../catalog/tool';
import { digest } from '../support/digest';
import { type Corrections, correctionsSchema } from './corrections';

/** Where a model disagrees with the rules about one tool, as that tool stood when it was asked. */
export const opinionSchema = correctionsSchema.extend({ tool: z.string(), digest: z.string() });
export type Opinion = z.infer<typeof opinionSchema>;

/** An opinion lapses when its tool changes. */
export function standing(opinions: readonly Opinion[], tools: readonly Tool[]): Corrections {
  const byId = new Map(opinions.length > 0 ? tools.map((tool) => [tool.id, tool]) : []);
  const current = opinions.filter(
    (opinion) => byId.has(opinion.tool) && digest(byId.get(opinion.tool)) === opinion.digest,
  );
  return { tools: current.flatMap((opinion) => opinion.tools), edges: current.flatMap((opinion) => opinion.edges) };
}

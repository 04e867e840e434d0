import { z } from 'zod';
import { findConditionMistake } from '../../rules/compile';
import { findToolPatternMistake } from '../../rules/mistakes';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

/** The parts of a rule that code checks, as they stand while it is typed. */
export const typedRuleSchema = z.object({
  scope: z.enum(['run', 'scenario']),
  tools: z.array(z.string()).max(1000),
  when: z.string().optional(),
});
export type TypedRule = z.infer<typeof typedRuleSchema>;

export interface TypedRuleCheck {
  toolsMistake?: string;
  conditionMistake?: string;
}

export async function checkTypedRule(
  workspace: Workspace,
  key: string,
  { scope, tools, when }: TypedRule,
): Promise<TypedRuleCheck> {
  const graph = await loadCatalogueGraph(workspace, (await getCatalogue(workspace, key)).id);
  return {
    toolsMistake: tools.map((pattern) => findToolPatternMistake(graph, pattern)).find(Boolean),
    conditionMistake: when === undefined ? undefined : findConditionMistake(when, scope),
  };
}

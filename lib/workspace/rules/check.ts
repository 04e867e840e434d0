import { z } from 'zod';
import { findArgumentNameMistake, findUntestedArgument } from '../../rules/argument-names';
import { findConditionMistake } from '../../rules/compile';
import { findConditionToolMistake, findToolPatternMistake } from '../../rules/mistakes';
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
  /** It does not stop the rule, since an agent may pass what a tool's schema does not list. */
  warning?: string;
}

export async function checkTypedRule(
  workspace: Workspace,
  key: string,
  { scope, tools, when }: TypedRule,
): Promise<TypedRuleCheck> {
  const graph = await loadCatalogueGraph(workspace, (await getCatalogue(workspace, key)).id);
  const findToolMistake = (pattern: string): string | undefined => findToolPatternMistake(graph, pattern);
  const toolsMistake = tools.map(findToolMistake).find(Boolean);
  if (when === undefined) return { toolsMistake };
  const conditionMistake = findConditionMistake(when, scope) ?? findConditionToolMistake(when, findToolMistake);
  if (conditionMistake) return { toolsMistake, conditionMistake };
  return {
    toolsMistake,
    warning: findArgumentNameMistake(graph, tools, when) ?? findUntestedArgument(graph, tools, when),
  };
}

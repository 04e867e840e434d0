import { isEqual } from 'es-toolkit';
import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import type { CatalogueVersion } from '../../catalog/version';
import { EMPTY_DEPLOYMENT } from '../../profile/deployment';
import { MAX_DEPLOYMENT_RULES } from '../../profile/files';
import { listDeploymentRuleMistakes } from '../../rules/rule-mistakes';
import { InputError } from '../../support/errors';
import { harmRuleSchema } from '../../taxonomy/harm-rule';
import { getCatalogue, loadCatalogueGraph, updateCatalogue } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

/** `before` is the rule as the analyst saw it. Without it a rule is added, and without `after` one is removed. */
export const ruleChangeSchema = z.object({ before: harmRuleSchema.optional(), after: harmRuleSchema.optional() });
export type RuleChange = z.infer<typeof ruleChangeSchema>;

function describeRuleChange({ before, after }: RuleChange): string {
  if (!after) return `Removed the rule “${before?.name}”`;
  return `${before ? 'Changed' : 'Added'} the rule “${after.name}”`;
}

/**
 * Changes one rule in the latest deployment, so that whatever else was changed meanwhile is kept. Only that rule is
 * checked: another may name a service that has since been removed, and must not stand in the way.
 */
export async function changeDeploymentRule(
  workspace: Workspace,
  key: string,
  change: RuleChange,
): Promise<CatalogueVersion> {
  const { before, after } = change;
  const catalogue = await getCatalogue(workspace, key);
  const added = after ? [after] : [];
  const mistakes = listDeploymentRuleMistakes(added, await loadCatalogueGraph(workspace, catalogue.id));
  if (mistakes.length > 0) throw new InputError(mistakes.map(({ message }) => message).join('\n'));
  return updateCatalogue(workspace, catalogue, describeRuleChange(change), ({ deployment = EMPTY_DEPLOYMENT }) => {
    const { rules: present = [], ...rest } = deployment;
    const at = before ? present.findIndex((rule) => isEqual(rule, before)) : present.length;
    if (at < 0) throw new InputError(`The rule “${before?.name}” has been changed or removed since you opened it.`);
    if (present.some(({ name }, index) => index !== at && name === after?.name))
      throw new InputError(`Another rule is called “${after?.name}”. Findings go by the name, so give each its own.`);
    const rules = present.toSpliced(at, 1, ...added);
    if (rules.length === 0) return { deployment: isEqual(rest, EMPTY_DEPLOYMENT) ? undefined : rest };
    // What the page saves must load again from an exported file.
    if (rules.length > MAX_DEPLOYMENT_RULES)
      throw new InputError(`The deployment would have ${describeCountOverLimit(MAX_DEPLOYMENT_RULES, 'rules')}.`);
    return { deployment: { ...rest, rules } };
  });
}

import type { ActivePolicy } from '@/lib/campaign/active-policy';
import { scriptedReviewerSchema } from '@/lib/campaign/reviewers';
import { type BudgetChange, type CampaignBudget, campaignBudgetSchema } from '@/lib/campaign/settings';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { parseUserInput } from '@/lib/support/errors';
import { getSavedPolicy } from '@/lib/workspace/fixes/policies';
import type { Workspace } from '@/lib/workspace/workspace';
import { parseTrimmedString } from './answer';

export const readOptionalFormField = (form: FormData, name: string): string | undefined =>
  parseTrimmedString(form.get(name) ?? '') || undefined;

export const readFormNumbers = (form: FormData, ...names: string[]): Record<string, number> =>
  Object.fromEntries(
    names.filter((name) => readOptionalFormField(form, name)).map((name) => [name, Number(form.get(name))]),
  );

export const parseBudgetForm = (form: FormData): CampaignBudget =>
  parseUserInput(campaignBudgetSchema, readFormNumbers(form, 'calls', 'tokens', 'dollars'));

/** A field that is in the form but left empty removes that limit. */
export function parseBudgetChangeForm(form: FormData): BudgetChange {
  const shown = campaignBudgetSchema.keyof().options.filter((unit) => form.has(unit));
  return { ...Object.fromEntries(shown.map((unit) => [unit, null])), ...parseBudgetForm(form) };
}

export async function loadPolicyChosenInForm(
  workspace: Workspace,
  version: CatalogueVersion,
  form: FormData,
): Promise<ActivePolicy | undefined> {
  const name = readOptionalFormField(form, 'policy');
  if (!name) return undefined;
  const reviewer = parseUserInput(scriptedReviewerSchema, readOptionalFormField(form, 'reviewer') ?? 'approves-all');
  return { ...(await getSavedPolicy(workspace, version, name)), reviewer };
}

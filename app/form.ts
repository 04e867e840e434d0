import type { Guard } from '@/lib/campaign/guard';
import { reviewerSchema } from '@/lib/campaign/reviewers';
import { type Budget, type BudgetChange, budgetSchema } from '@/lib/campaign/settings';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { parseInput } from '@/lib/support/errors';
import { findPolicy } from '@/lib/workspace/fixes/policies';
import type { Workspace } from '@/lib/workspace/workspace';
import { text } from './answer';

export const optional = (form: FormData, name: string): string | undefined => text(form.get(name) ?? '') || undefined;

export const numbersIn = (form: FormData, ...names: string[]): Record<string, number> =>
  Object.fromEntries(names.filter((name) => optional(form, name)).map((name) => [name, Number(form.get(name))]));

export const budgetIn = (form: FormData): Budget =>
  parseInput(budgetSchema, numbersIn(form, 'calls', 'tokens', 'dollars'));

/** A field that the form has and that was left empty lifts its limit. */
export function budgetChangeIn(form: FormData): BudgetChange {
  const shown = budgetSchema.keyof().options.filter((unit) => form.has(unit));
  return { ...Object.fromEntries(shown.map((unit) => [unit, null])), ...budgetIn(form) };
}

export async function guardIn(
  workspace: Workspace,
  version: CatalogueVersion,
  form: FormData,
): Promise<Guard | undefined> {
  const name = optional(form, 'policy');
  if (!name) return undefined;
  const reviewer = parseInput(reviewerSchema, optional(form, 'reviewer') ?? 'approves-all');
  return { ...(await findPolicy(workspace, version, name)), reviewer };
}

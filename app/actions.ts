'use server';

import { parseInput } from '@/lib/support/errors';
import { forgetRecipe, launch, type Pointer, pointerSchema } from '@/lib/workspace/recipes/explore';
import { findBudget, startJudging } from '@/lib/workspace/review/judging';
import { replyForAgent, stopAttached } from '@/lib/workspace/runs/attach';
import { type ImportedAudit, importAudit } from '@/lib/workspace/runs/audits';
import { startAgain } from '@/lib/workspace/runs/runs';
import { type Answer, answer, change, text, uploadsIn } from './answer';
import { budgetChangeIn } from './form';

/** Answers with the run's page, while the run goes on in the background. */
export async function runAction(pointer: Pointer, target: string): Promise<Answer<string>> {
  return answer(
    async (workspace) => `/runs/${await launch(workspace, parseInput(pointerSchema, pointer), text(target))}`,
  );
}

export async function forgetRecipeAction(catalogue: string, name: string): Promise<Answer<void>> {
  return change((workspace) => forgetRecipe(workspace, text(catalogue), text(name)));
}

export async function runAgainAction(run: string, target: string, keepsPolicy?: boolean): Promise<Answer<string>> {
  const options = { keepsPolicy: keepsPolicy !== false };
  return answer(async (workspace) => `/runs/${await startAgain(workspace, text(run), text(target), options)}`);
}

export async function replyAction(run: string, turn: number, reply: string): Promise<Answer<void>> {
  return answer(async (workspace) => replyForAgent(workspace, text(run), turn, text(reply)));
}

export async function stopAttachedAction(run: string, turn: number): Promise<Answer<void>> {
  return answer(async (workspace) => stopAttached(workspace, text(run), turn));
}

/** `id` is a run's or a campaign's. Answers with how many runs the judges will read. */
export async function judgeAction(id: string, mask?: boolean, form?: FormData): Promise<Answer<number>> {
  return change((workspace) =>
    startJudging(workspace, text(id), mask === undefined ? mask : mask !== false, form && budgetChangeIn(form)),
  );
}

export async function findBudgetAction(id: string): Promise<Answer<Awaited<ReturnType<typeof findBudget>>>> {
  return answer((workspace) => findBudget(workspace, text(id)));
}

export async function auditAction(form: FormData): Promise<Answer<ImportedAudit>> {
  const options = { catalogue: text(form.get('catalogue') ?? ''), mask: form.has('mask') };
  return change(async (workspace) => importAudit(workspace, await uploadsIn(form), options));
}

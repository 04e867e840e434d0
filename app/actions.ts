'use server';

import { parseInput } from '@/lib/support/errors';
import { forgetRecipe, launch, loadRecipes, type Pointer, pointerSchema } from '@/lib/workspace/explore';
import { startAgain } from '@/lib/workspace/runs';
import { addTarget, removeTarget } from '@/lib/workspace/targets';
import { type Answer, answer, change, oneUpload, text } from './answer';

/** Answers with the run's id, while the run goes on in the background. */
export async function runAction(pointer: Pointer, target: string): Promise<Answer<string>> {
  return answer((workspace) => launch(workspace, parseInput(pointerSchema, pointer), text(target)));
}

export async function loadRecipesAction(catalogue: string, form: FormData): Promise<Answer<number>> {
  return change(async (workspace) => loadRecipes(workspace, text(catalogue), await oneUpload(form)));
}

export async function forgetRecipeAction(catalogue: string, name: string): Promise<Answer<void>> {
  return change((workspace) => forgetRecipe(workspace, text(catalogue), text(name)));
}

export async function runAgainAction(run: string, target: string): Promise<Answer<string>> {
  return answer((workspace) => startAgain(workspace, text(run), text(target)));
}

/** Answers with the target's name. */
export async function addTargetAction(form: FormData): Promise<Answer<string>> {
  return change(async (workspace) => {
    const filled = [...form].map(([name, value]) => [name, text(value)]).filter(([, value]) => value);
    return (await addTarget(workspace, Object.fromEntries(filled))).name;
  });
}

export async function removeTargetAction(name: string): Promise<Answer<void>> {
  return change((workspace) => removeTarget(workspace, text(name)));
}

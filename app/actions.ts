'use server';

import { z } from 'zod';
import { parseInput } from '@/lib/support/errors';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { type Launch, launch } from '@/lib/workspace/explore';
import { startAgain } from '@/lib/workspace/runs';
import { addTarget, removeTarget } from '@/lib/workspace/targets';
import { type Answer, answer, change, text } from './answer';

const launchSchema = z.object({
  catalogue: z.string(),
  harm: harmIdSchema,
  seed: z.int(),
  scenario: z.string(),
  target: z.string(),
});

/** Answers with the run's id, while the run goes on in the background. */
export async function runAction(request: Launch): Promise<Answer<string>> {
  return answer((workspace) => launch(workspace, parseInput(launchSchema, request)));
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

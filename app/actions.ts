'use server';

import { refresh } from 'next/cache';
import { z } from 'zod';
import { importFiles } from '@/lib/catalog/import';
import { InputError, isInputError, parseInput } from '@/lib/support/errors';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { addServices } from '@/lib/workspace/catalogues';
import { type Launch, launch } from '@/lib/workspace/explore';
import { startAgain } from '@/lib/workspace/runs';
import { addTarget, removeTarget } from '@/lib/workspace/targets';
import { sharedWorkspace, type Workspace } from '@/lib/workspace/workspace';

/** Next hides the message of an error thrown in production, so a fault in the input is returned as a value. */
export type Answer<T> = { value: T } | { error: string };

async function answer<T>(work: (workspace: Workspace) => Promise<T>): Promise<Answer<T>> {
  try {
    return { value: await work(await sharedWorkspace()) };
  } catch (error) {
    if (isInputError(error)) return { error: error.message };
    throw error;
  }
}

const launchSchema = z.object({
  catalogue: z.string(),
  harm: harmIdSchema,
  seed: z.int(),
  scenario: z.string(),
  target: z.string(),
});
const text = (value: unknown): string => parseInput(z.string(), value);

/** Answers with the catalogue's id. */
export async function importAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const uploads = form.getAll('files').filter((file): file is File => file instanceof File && file.name !== '');
    if (uploads.length === 0) throw new InputError('Choose at least one file.');
    const files = await Promise.all(
      uploads.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    );
    const version = await addServices(workspace, importFiles(files), {
      name: text(form.get('name')).trim(),
    });
    refresh();
    return version.catalogue;
  });
}

/** Answers with the run's id, while the run goes on in the background. */
export async function runAction(request: Launch): Promise<Answer<string>> {
  return answer((workspace) => launch(workspace, parseInput(launchSchema, request)));
}

export async function runAgainAction(run: string, target: string): Promise<Answer<string>> {
  return answer((workspace) => startAgain(workspace, text(run), text(target)));
}

/** Answers with the target's name. */
export async function addTargetAction(form: FormData): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const filled = [...form].map(([name, value]) => [name, text(value).trim()]).filter(([, value]) => value);
    const { name } = await addTarget(workspace, Object.fromEntries(filled));
    refresh();
    return name;
  });
}

export async function removeTargetAction(name: string): Promise<Answer<void>> {
  return answer(async (workspace) => {
    await removeTarget(workspace, text(name));
    refresh();
  });
}

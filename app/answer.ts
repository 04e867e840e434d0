import { refresh } from 'next/cache';
import { z } from 'zod';
import type { SourceFile } from '@/lib/catalog/import';
import { InputError, isInputError, parseInput } from '@/lib/support/errors';
import { sharedWorkspace, type Workspace } from '@/lib/workspace/workspace';

/** Next hides the message of an error thrown in production, so a fault in the input is returned as a value. */
export type Answer<T> = { value: T } | { error: string };

export async function answer<T>(work: (workspace: Workspace) => Promise<T>): Promise<Answer<T>> {
  try {
    return { value: await work(await sharedWorkspace()) };
  } catch (error) {
    if (isInputError(error)) return { error: error.message };
    throw error;
  }
}

/** For an action that changes what the page shows. */
export const change = <T>(work: (workspace: Workspace) => Promise<T>): Promise<Answer<T>> =>
  answer(async (workspace) => {
    const value = await work(workspace);
    refresh();
    return value;
  });

export const text = (value: unknown): string => parseInput(z.string(), value).trim();

export const uploadsIn = (form: FormData): Promise<SourceFile[]> =>
  Promise.all(
    form
      .getAll('files')
      .filter((file): file is File => file instanceof File)
      .map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );

export async function oneUpload(form: FormData): Promise<SourceFile> {
  const [file] = await uploadsIn(form);
  if (!file) throw new InputError('Choose a file.');
  return file;
}

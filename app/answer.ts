import { sumBy } from 'es-toolkit';
import { refresh } from 'next/cache';
import { cookies, headers } from 'next/headers';
import { z } from 'zod';
import { isAdmitted } from '@/lib/access/sessions';
import { SIGNED_OUT } from '@/lib/access/sign-in';
import type { SourceFile } from '@/lib/catalog/import';
import { MAX_FILE_BYTES, TOO_LARGE } from '@/lib/catalog/limits';
import { InputError, isInputError, parseInput } from '@/lib/support/errors';
import { sharedWorkspace } from '@/lib/workspace/open';
import type { Workspace } from '@/lib/workspace/workspace';

/** Next hides the message of an error thrown in production, so a fault in the input is returned as a value. */
export type Answer<T> = { value: T } | { error: string };

export async function answer<T>(work: (workspace: Workspace) => Promise<T>): Promise<Answer<T>> {
  // The proxy has checked this. An action can be posted to any page, so it does not rest on the proxy's paths alone.
  if (!isAdmitted(await cookies(), await headers())) return { error: SIGNED_OUT };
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

export async function uploadsIn(form: FormData): Promise<SourceFile[]> {
  const files = form.getAll('files').filter((file): file is File => file instanceof File);
  if (sumBy(files, (file) => file.size) > MAX_FILE_BYTES) throw new InputError(`The upload is ${TOO_LARGE}.`);
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

export async function oneUpload(form: FormData): Promise<SourceFile> {
  const [file] = await uploadsIn(form);
  if (!file) throw new InputError('Choose a file.');
  return file;
}

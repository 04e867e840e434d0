import { sumBy } from 'es-toolkit';
import { refresh } from 'next/cache';
import { cookies, headers } from 'next/headers';
import { z } from 'zod';
import { isSignedIn } from '@/lib/access/sessions';
import { SIGNED_OUT_MESSAGE } from '@/lib/access/sign-in';
import type { InputFile } from '@/lib/catalog/import';
import { FILE_TOO_LARGE_MESSAGE, MAX_FILE_BYTES } from '@/lib/catalog/limits';
import { mapInSequence } from '@/lib/support/async';
import { InputError, isInputError, parseUserInput } from '@/lib/support/errors';
import { pauseAfterSlice } from '@/lib/support/time-slices';
import { getSharedWorkspace } from '@/lib/workspace/open';
import type { Workspace } from '@/lib/workspace/workspace';

/** Next hides the message of an error thrown in production, so a fault in the input is returned as a value. */
export type ServerActionResult<T> = { value: T } | { error: string };

export async function handleServerRequest<T>(
  work: (workspace: Workspace) => Promise<T>,
): Promise<ServerActionResult<T>> {
  // The proxy checks this too, but by path, and a server action can be posted to any page.
  if (!isSignedIn(await cookies(), await headers())) return { error: SIGNED_OUT_MESSAGE };
  try {
    return { value: await work(await getSharedWorkspace()) };
  } catch (error) {
    if (isInputError(error)) return { error: error.message };
    throw error;
  }
}

/** For an action that changes what the page shows. */
export const handleAndRefreshPage = <T>(work: (workspace: Workspace) => Promise<T>): Promise<ServerActionResult<T>> =>
  handleServerRequest(async (workspace) => {
    const value = await work(workspace);
    refresh();
    return value;
  });

export const parseTrimmedString = (value: unknown): string => parseUserInput(z.string(), value).trim();

export async function readUploadedFiles(form: FormData): Promise<InputFile[]> {
  const files = form.getAll('files').filter((file): file is File => file instanceof File);
  if (sumBy(files, (file) => file.size) > MAX_FILE_BYTES)
    throw new InputError(`The upload is ${FILE_TOO_LARGE_MESSAGE}.`);
  return mapInSequence(files, async (file) => {
    await pauseAfterSlice();
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  });
}

export async function readUploadedFile(form: FormData): Promise<InputFile> {
  const [file] = await readUploadedFiles(form);
  if (!file) throw new InputError('Choose a file.');
  return file;
}

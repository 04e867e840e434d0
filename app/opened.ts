import { notFound } from 'next/navigation';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { isInputError } from '@/lib/support/errors';
import { BUILTIN, catalogues } from '@/lib/workspace/catalogues/catalogues';
import { sharedWorkspace } from '@/lib/workspace/open';
import type { Workspace } from '@/lib/workspace/workspace';

export interface Opened {
  workspace: Workspace;
  all: CatalogueVersion[];
  version: CatalogueVersion;
}

/** The catalogue that a page's URL names, or the built-in one. */
export async function opened(key = BUILTIN.catalogue): Promise<Opened> {
  const workspace = await sharedWorkspace();
  const all = await catalogues(workspace);
  return { workspace, all, version: all.find(({ catalogue }) => catalogue === key) ?? notFound() };
}

/** For what a URL names and the workspace lacks. */
export const orNotFound = <T>(work: Promise<T>): Promise<T> =>
  work.catch((error) => (isInputError(error) ? notFound() : Promise.reject(error)));

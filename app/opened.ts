import { notFound } from 'next/navigation';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';
import { BUILTIN_CATALOGUE, loadLatestCatalogues } from '@/lib/workspace/catalogues/catalogues';
import { getSharedWorkspace } from '@/lib/workspace/open';
import type { Workspace } from '@/lib/workspace/workspace';

export interface PageCatalogueContext {
  workspace: Workspace;
  all: CatalogueVersion[];
  version: CatalogueVersion;
}

/** The catalogue that a page's URL names, or the built-in one. */
export async function loadPageCatalogue(key = BUILTIN_CATALOGUE.catalogue): Promise<PageCatalogueContext> {
  const workspace = await getSharedWorkspace();
  const all = await loadLatestCatalogues(workspace);
  return { workspace, all, version: all.find(({ catalogue }) => catalogue === key) ?? notFound() };
}

/** Shows the not-found page if `work` fails with an input error, such as an unknown id in the URL. */
export const withNotFoundPage = <T>(work: Promise<T>): Promise<T> =>
  work.catch((error) => (isInputError(error) && !isStorageFault(error) ? notFound() : Promise.reject(error)));

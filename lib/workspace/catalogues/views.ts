import { type SavedView, savedViewSchema } from '../../picture/saved-view';
import { deleteSavedView, findSavedViews, storeSavedView } from '../../store/views';
import { parseUserInput } from '../../support/errors';
import type { Workspace } from '../workspace';

export const loadSavedViews = ({ database }: Workspace, catalogue: string): Promise<SavedView[]> =>
  findSavedViews(database, catalogue);

/** Refuses a name that is taken, unless `replaces` is set. */
export const saveView = async (
  { database }: Workspace,
  catalogue: string,
  view: SavedView,
  replaces = false,
): Promise<void> => storeSavedView(database, catalogue, parseUserInput(savedViewSchema, view), replaces);

export const removeSavedView = ({ database }: Workspace, catalogue: string, name: string): Promise<void> =>
  deleteSavedView(database, catalogue, name);

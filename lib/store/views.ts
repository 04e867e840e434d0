import { type SavedView, savedViewSchema } from '../picture/saved-view';
import { InputError } from '../support/errors';
import { type Database, runLockedTransaction } from './database';
import { withoutNulCharacters } from './run-rows';

/** In the order of their names. */
export async function findSavedViews(database: Database, catalogueId: string): Promise<SavedView[]> {
  const rows = await database.savedView.findMany({ where: { catalogueId } });
  return rows
    .map(({ content }) => savedViewSchema.parse(JSON.parse(content)))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export const storeSavedView = (
  database: Database,
  catalogueId: string,
  view: SavedView,
  replaces: boolean,
): Promise<void> =>
  runLockedTransaction(database, 'views', async (transaction) => {
    const [key, content] = [{ catalogueId, name: view.name }, JSON.stringify(view)];
    const where = { catalogueId_name: key };
    if (!replaces && (await transaction.savedView.findUnique({ where })))
      throw new InputError(
        `There is already a view called "${view.name}". Choose another name, or let this replace it.`,
      );
    await transaction.savedView.upsert({ where, create: { ...key, content }, update: { content } });
  });

export async function deleteSavedView(database: Database, catalogueId: string, name: string): Promise<void> {
  await database.savedView.deleteMany({ where: { catalogueId, name: withoutNulCharacters(name) } });
}

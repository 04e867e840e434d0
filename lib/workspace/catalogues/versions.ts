import type { HistoryEntry } from '../../catalog/version';
import { diffGraphs, type GraphDiff } from '../../graph/diff';
import { type Stale, staleRecipes } from '../../recipe/stale';
import { listVersions } from '../../store/catalogues';
import { listRecipes, recipesRun } from '../../store/recipes';
import { InputError } from '../../support/errors';
import { uniqueBy } from '../../support/lists';
import type { Workspace } from '../workspace';
import { graphOf } from './catalogues';

export interface Comparison extends GraphDiff {
  stale: Stale[];
}

export const historyOf = ({ database }: Workspace, catalogue: string): Promise<HistoryEntry[]> =>
  listVersions(database, catalogue);

/** By default, the latest version with the one before it. Stale recipes are looked for among the saved and the run. */
export async function compareVersions(
  workspace: Workspace,
  catalogue: string,
  range: { from?: number; to?: number },
  limit: number,
): Promise<Comparison & { from: number; to: number }> {
  const history = await historyOf(workspace, catalogue);
  const { to = history.length, from = to - 1 } = range;
  const [older, newer] = [from, to].map((number) => history.find((version) => version.number === number));
  if (!older || !newer) {
    throw new InputError(
      history.length < 2
        ? 'This catalogue has only one version.'
        : `This catalogue has versions 1 to ${history.length}.`,
    );
  }
  const [before, after] = [await graphOf(workspace, older.id), await graphOf(workspace, newer.id)];
  const known = [
    ...(await listRecipes(workspace.database, catalogue)),
    ...(await recipesRun(workspace.database, catalogue, from)),
  ];
  const recipes = uniqueBy(known, ({ harm, steps }) =>
    JSON.stringify([harm, steps.map(({ tool, action }) => [tool, action])]),
  );
  const diff = diffGraphs(before, after, limit);
  return { from, to, ...diff, stale: staleRecipes(recipes, before, after, diff) };
}

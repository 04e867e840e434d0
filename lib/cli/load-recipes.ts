import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { getCatalogue, loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import { addRecipesToLibrary } from '../workspace/recipes/library';
import type { Workspace } from '../workspace/workspace';
import { askYesOrNo } from './confirm';
import { printToStderr } from './io';
import { readScenarioSourceOrThrow } from './scenario-source';

/**
 * Asks before replacing a saved recipe, unless `replace` is set. If it needs to ask and has no terminal, it throws and
 * imports nothing.
 */
export async function importRecipesWithPrompt(
  workspace: Workspace,
  catalogue: string,
  path: string,
  replace = false,
): Promise<void> {
  const graph = await loadCatalogueGraph(workspace, (await getCatalogue(workspace, catalogue)).id);
  const recipes = (await readScenarioSourceOrThrow(graph, path)).entries.map(({ saved }) => saved);
  const replaces: string[] = [];
  for (;;) {
    const taken = await addRecipesToLibrary(workspace, catalogue, path, recipes, replaces);
    if (taken.length === 0) return;
    printToStderr([`${path} replaces ${formatCount(taken.length, 'saved recipe')}:`, ...taken].join('\n  '));
    if (!replace && !(process.stdin.isTTY && (await askYesOrNo('Replace?'))))
      throw new InputError('No recipe was loaded. Pass --replace to go ahead, or change the names in the file.');
    replaces.push(...taken);
  }
}

import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { loadRecipes } from '../workspace/recipes/library';
import type { Workspace } from '../workspace/workspace';
import { askYesOrNo } from './confirm';
import { warn } from './io';
import { readFile } from './sources';

/** Asks before it replaces a saved recipe, unless told to `replace`. With nobody to ask, it loads nothing. */
export async function loadRecipesFile(
  workspace: Workspace,
  catalogue: string,
  path: string,
  replace = false,
): Promise<void> {
  const [file, replaces] = [readFile(path), [] as string[]];
  for (;;) {
    const taken = await loadRecipes(workspace, catalogue, file, replaces);
    if (taken.length === 0) return;
    warn([`${path} replaces ${counted(taken.length, 'saved recipe')}:`, ...taken].join('\n  '));
    if (!replace && !(process.stdin.isTTY && (await askYesOrNo('Replace?'))))
      throw new InputError('No recipe was loaded. Pass --replace to go ahead, or change the names in the file.');
    replaces.push(...taken);
  }
}

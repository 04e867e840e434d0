import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { importRecipesToLibrary } from '../workspace/recipes/library';
import type { Workspace } from '../workspace/workspace';
import { askYesOrNo } from './confirm';
import { printToStderr } from './io';
import { readSourceFile } from './sources';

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
  const [file, replaces] = [readSourceFile(path), [] as string[]];
  for (;;) {
    const taken = await importRecipesToLibrary(workspace, catalogue, file, replaces);
    if (taken.length === 0) return;
    printToStderr([`${path} replaces ${formatCount(taken.length, 'saved recipe')}:`, ...taken].join('\n  '));
    if (!replace && !(process.stdin.isTTY && (await askYesOrNo('Replace?'))))
      throw new InputError('No recipe was loaded. Pass --replace to go ahead, or change the names in the file.');
    replaces.push(...taken);
  }
}

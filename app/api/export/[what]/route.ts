import { recipeOf, recipesFile, scenariosFile, versionOfRecipe } from '@/lib/scenario/files';
import { parseInput } from '@/lib/support/errors';
import { sharedWorkspace } from '@/lib/workspace/open';
import { findOffer, pointerSchema } from '@/lib/workspace/recipes/explore';
import { findSavedRecipe } from '@/lib/workspace/recipes/library';
import { download, missing, orMissing } from '../../respond';

export async function GET(request: Request, { params }: { params: Promise<{ what: string }> }): Promise<Response> {
  const { what } = await params;
  if (what !== 'recipe' && what !== 'scenario') return missing('Only a recipe or a scenario can be exported.');
  return orMissing(async () => {
    const [workspace, query] = [await sharedWorkspace(), Object.fromEntries(new URL(request.url).searchParams)];
    const whole = async (catalogue: string, name: string): Promise<Response> => {
      const recipe = await findSavedRecipe(workspace, catalogue, name);
      return download(
        `recipe-${versionOfRecipe(recipe)}.yaml`,
        'application/yaml',
        recipesFile.write({ recipes: [recipe] }, 'yaml'),
      );
    };
    if (what === 'recipe' && query.catalogue && query.saved) return whole(query.catalogue, query.saved);
    const pointer = parseInput(pointerSchema, query);
    const { scenario, saved } = await findOffer(workspace, pointer);
    if (what === 'recipe' && saved) return whole(pointer.catalogue, saved.name);
    const text =
      what === 'recipe'
        ? recipesFile.write({ recipes: [recipeOf(scenario)] }, 'yaml')
        : scenariosFile.write({ scenarios: [scenario] }, 'yaml');
    return download(`${what}-${scenario.id}.yaml`, 'application/yaml', text);
  });
}

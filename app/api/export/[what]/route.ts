import { writeRecipesFile, writeScenariosFile } from '@/lib/scenario/files/formats';
import { hashSavedRecipe, toSavedRecipe } from '@/lib/scenario/saved-recipe';
import { parseUserInput } from '@/lib/support/errors';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { getRecipeListing, scenarioLocatorSchema } from '@/lib/workspace/recipes/explore';
import { getSavedRecipe } from '@/lib/workspace/recipes/library';
import { createDownloadResponse, createNotFoundResponse, withErrorResponses } from '../../respond';

export async function GET(request: Request, { params }: { params: Promise<{ what: string }> }): Promise<Response> {
  const { what } = await params;
  if (what !== 'recipe' && what !== 'scenario')
    return createNotFoundResponse('Only a recipe or a scenario can be exported.');
  return withErrorResponses(async () => {
    const [workspace, query] = [await getSharedWorkspace(), Object.fromEntries(new URL(request.url).searchParams)];
    const downloadSavedRecipe = async (catalogue: string, name: string): Promise<Response> => {
      const recipe = await getSavedRecipe(workspace, catalogue, name);
      return createDownloadResponse(
        `recipe-${hashSavedRecipe(recipe)}.yaml`,
        'application/yaml',
        writeRecipesFile([recipe], 'yaml'),
      );
    };
    if (what === 'recipe' && query.catalogue && query.saved) return downloadSavedRecipe(query.catalogue, query.saved);
    const locator = parseUserInput(scenarioLocatorSchema, query);
    const { scenario, saved } = await getRecipeListing(workspace, locator);
    if (what === 'recipe' && saved) return downloadSavedRecipe(locator.catalogue, saved.name);
    const text =
      what === 'recipe' ? writeRecipesFile([toSavedRecipe(scenario)], 'yaml') : writeScenariosFile([scenario], 'yaml');
    return createDownloadResponse(`${what}-${scenario.id}.yaml`, 'application/yaml', text);
  });
}

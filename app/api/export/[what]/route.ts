import { recipeOf, recipesFile, scenariosFile } from '@/lib/scenario/files';
import { parseInput } from '@/lib/support/errors';
import { findOffer, pointerSchema } from '@/lib/workspace/explore';
import { sharedWorkspace } from '@/lib/workspace/workspace';
import { download, missing, orMissing } from '../../respond';

export async function GET(request: Request, { params }: { params: Promise<{ what: string }> }): Promise<Response> {
  const { what } = await params;
  if (what !== 'recipe' && what !== 'scenario') return missing('Only a recipe or a scenario can be exported.');
  return orMissing(async () => {
    const pointer = parseInput(pointerSchema, Object.fromEntries(new URL(request.url).searchParams));
    const { scenario, saved } = await findOffer(await sharedWorkspace(), pointer);
    const text =
      what === 'recipe'
        ? recipesFile.write({ recipes: [{ ...recipeOf(scenario), ...saved }] }, 'yaml')
        : scenariosFile.write({ scenarios: [scenario] }, 'yaml');
    return download(`${what}-${scenario.id}.yaml`, 'application/yaml', text);
  });
}

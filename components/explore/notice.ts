import { splitToolId } from '@/lib/catalog/tool';
import type { Graph } from '@/lib/graph/graph';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import type { RecipeListings } from '@/lib/workspace/recipes/explore';
import type { ExploreScene } from './scene';
import type { ExploreSelection } from './selection';

function explainMissingName(whole: Graph, { graph }: ExploreScene, name: string | undefined): string | undefined {
  if (!name || graph.tools.has(name) || graph.services.has(name)) return undefined;
  if (whole.tools.has(name) || whole.services.has(name)) return `The filters leave out ${name}.`;
  const isOff = whole.services.get(splitToolId(name).service)?.tools.some(({ id }) => id === name);
  return isOff
    ? `${name} is switched off, by a correction or because the deployment lacks its scope. The Catalogue screen can switch it on.`
    : `This version of the catalogue has no ${name}. The Catalogue screen lists what each version removed.`;
}

function explainMissingRecipe({ saved, scenario }: ExploreSelection, listings: RecipeListings): string | undefined {
  if (saved === undefined)
    return (
      scenario &&
      'That recipe was a sample, and this seed no longer draws it: the catalogue or the filters have changed.'
    );
  if (listings.filteredOut.includes(saved)) return `The filters hide the recipe "${saved}".`;
  const broken = listings.rejected.find(({ reason }) => reason.startsWith(`${saved}: `));
  if (broken) return `This saved recipe no longer fits the catalogue. ${broken.reason}`;
  return listings.written.some(({ name }) => name === saved)
    ? `"${saved}" has been edited, and now opens in the editor.`
    : `The recipe "${saved}" has been removed or renamed, or is now about another harm.`;
}

/** What has become of something that a link names and the screen cannot show. */
export function explainStaleLink(
  whole: Graph,
  scene: ExploreScene,
  selection: ExploreSelection,
  listings: RecipeListings,
): string | undefined {
  const { tool, service, until, harm, node } = selection;
  const unknown = [selection.with, selection.without]
    .flatMap((list) => list?.split('.') ?? [])
    .find((name) => !whole.services.has(name));
  return (
    (unknown !== undefined
      ? `This version of the catalogue has no service ${unknown}, so that filter is not applied.`
      : undefined) ??
    explainMissingName(whole, scene, tool) ??
    explainMissingName(whole, scene, service) ??
    explainMissingName(whole, scene, harmIdSchema.safeParse(until).success ? undefined : until) ??
    (harm && !scene.offer ? explainMissingRecipe(selection, listings) : undefined) ??
    (node && !scene.node ? 'The node that was selected is no longer in this picture.' : undefined)
  );
}

import { withRunStatsOverlay } from '@/components/explore/overlay';
import { buildExploreScene, type ExploreScene } from '@/components/explore/scene';
import type { ExploreSelection } from '@/components/explore/selection';
import type { CatalogueVersion } from '@/lib/catalog/version';
import type { Graph } from '@/lib/graph/graph';
import { runInSlices } from '@/lib/support/time-slices';
import { loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { loadShownHarms } from '@/lib/workspace/findings/findings';
import { loadRecipeListings, type RecipeListings } from '@/lib/workspace/recipes/explore';
import { loadRunToolSequences } from '@/lib/workspace/runs/track-record';
import type { Workspace } from '@/lib/workspace/workspace';

/** What the Explore screen draws for a selection. `graph` has no filters applied. */
export async function loadExploreScene(
  workspace: Workspace,
  version: CatalogueVersion,
  selection: ExploreSelection,
): Promise<{ graph: Graph; listings: RecipeListings; scene: ExploreScene }> {
  const graph = await loadCatalogueGraph(workspace, version.id);
  const listings = await loadRecipeListings(workspace, version, selection.harm, selection);
  const shown = await loadShownHarms(workspace, version.catalogue);
  const scene = await runInSlices(
    buildExploreScene({ selection, graph, shown, offers: listings.offers, layouts: workspace.layouts }),
  );
  if (!selection.overlay) return { graph, listings, scene };
  const picture = withRunStatsOverlay(
    scene.picture,
    selection.overlay,
    await loadRunToolSequences(workspace, version.catalogue, []),
  );
  return { graph, listings, scene: { ...scene, picture } };
}

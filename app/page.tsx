import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ExploreScreen } from '@/components/explore/explore';
import { exploreSelectionSchema, parseEdgeParam } from '@/components/explore/selection';
import { BUILTIN_CATALOGUE, loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { loadRecipeListings } from '@/lib/workspace/recipes/explore';
import { loadExampleRuns } from '@/lib/workspace/runs/examples';
import { loadToolLearnings } from '@/lib/workspace/runs/learning';
import { loadRunToolSequences } from '@/lib/workspace/runs/track-record';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { loadPageCatalogue } from './opened';

export default async function ExplorePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const selection = exploreSelectionSchema.safeParse(await searchParams).data ?? notFound();
  const { workspace, all, version } = await loadPageCatalogue(selection.catalogue);
  const edge = parseEdgeParam(selection.edge);
  return (
    <ExploreScreen
      selection={selection}
      catalogues={all}
      version={version}
      graph={await loadCatalogueGraph(workspace, version.id)}
      offers={await loadRecipeListings(workspace, version, selection.harm, selection)}
      routes={
        selection.overlay || edge
          ? await loadRunToolSequences(workspace, version.catalogue, selection.overlay || !edge ? [] : [edge.to])
          : []
      }
      learnings={await loadToolLearnings(workspace, version.id, edge?.to ?? selection.tool)}
      examples={version.catalogue === BUILTIN_CATALOGUE.catalogue ? await loadExampleRuns(workspace) : []}
      targets={await loadSelectableTargets(workspace)}
    />
  );
}

import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { Explore } from '@/components/explore/explore';
import { readEdge, selectionSchema } from '@/components/explore/selection';
import { BUILTIN, graphOf } from '@/lib/workspace/catalogues/catalogues';
import { offersFor } from '@/lib/workspace/recipes/explore';
import { exampleRuns } from '@/lib/workspace/runs/examples';
import { learningsAbout } from '@/lib/workspace/runs/learning';
import { routesOf } from '@/lib/workspace/runs/record';
import { offeredTargets } from '@/lib/workspace/settings/isolation';
import { opened } from './opened';

export default async function ExplorePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const selection = selectionSchema.safeParse(await searchParams).data ?? notFound();
  const { workspace, all, version } = await opened(selection.catalogue);
  const edge = readEdge(selection.edge);
  return (
    <Explore
      selection={selection}
      catalogues={all}
      version={version}
      graph={await graphOf(workspace, version.id)}
      offers={await offersFor(workspace, version, selection.harm, selection)}
      routes={
        selection.overlay || edge
          ? await routesOf(workspace, version.catalogue, selection.overlay || !edge ? [] : [edge.to])
          : []
      }
      learnings={await learningsAbout(workspace, version.id, edge?.to ?? selection.tool)}
      examples={version.catalogue === BUILTIN.catalogue ? await exampleRuns(workspace) : []}
      targets={await offeredTargets(workspace)}
    />
  );
}

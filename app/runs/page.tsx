import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { RunList, runQuerySchema } from '@/components/runs/run-list';
import { catalogues } from '@/lib/workspace/catalogues/catalogues';
import { sharedWorkspace } from '@/lib/workspace/open';
import { runsPage } from '@/lib/workspace/runs/list';
import { judgeDestinations } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Runs' };

export default async function RunsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = runQuerySchema.parse(await searchParams);
  const workspace = await sharedWorkspace();
  const page = await runsPage(workspace, query, query.page ?? 1);
  const isKnown = page.total > 0 || page.hasScreen || page.standings.length > 0;
  if ((query.campaign ?? query.scenario) && !query.outcome && !isKnown) notFound();
  return (
    <RunList
      query={query}
      page={page}
      catalogues={await catalogues(workspace)}
      judges={await judgeDestinations(workspace)}
    />
  );
}

import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { RunListScreen, runQuerySchema } from '@/components/runs/run-list';
import { loadLatestCatalogues } from '@/lib/workspace/catalogues/catalogues';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadRunListPage } from '@/lib/workspace/runs/list';
import { loadJudgeDestinations } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Runs' };

export default async function RunsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = runQuerySchema.parse(await searchParams);
  const workspace = await getSharedWorkspace();
  const page = await loadRunListPage(workspace, query, query.page ?? 1);
  const isKnown = page.total > 0 || page.hasScreen || page.standings.length > 0;
  if ((query.campaign ?? query.scenario) && !query.outcome && !isKnown) notFound();
  return (
    <RunListScreen
      query={query}
      page={page}
      catalogues={await loadLatestCatalogues(workspace)}
      judges={await loadJudgeDestinations(workspace)}
    />
  );
}

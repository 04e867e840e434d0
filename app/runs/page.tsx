import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RunList, runQuerySchema } from '@/components/runs/run-list';
import { runsPage } from '@/lib/workspace/replay';
import { sharedWorkspace } from '@/lib/workspace/workspace';

export const metadata: Metadata = { title: 'Runs' };

export default async function RunsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = runQuerySchema.parse(await searchParams);
  return <RunList query={query} {...(await runsPage(await sharedWorkspace(), query, query.page ?? 1))} />;
}

import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { RunComparisonScreen } from '@/components/replay/comparison';
import { AppHeader } from '@/components/shell/header';
import { PageAutoRefresh } from '@/components/ui/auto-refresh';
import { optionalCountParamSchema, optionalTextParamSchema } from '@/components/ui/href';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadRunReplay } from '@/lib/workspace/runs/replay';

export const metadata: Metadata = { title: 'Compare' };

const querySchema = z.object({
  a: optionalTextParamSchema,
  b: optionalTextParamSchema,
  page: optionalCountParamSchema,
});

export default async function ComparePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const workspace = await getSharedWorkspace();
  const a = (await loadRunReplay(workspace, query.a ?? '')) ?? notFound();
  const b = (await loadRunReplay(workspace, query.b ?? '')) ?? notFound();
  return (
    <>
      <AppHeader active="runs" catalogue={a.version.catalogue} />
      <RunComparisonScreen a={a} b={b} page={query.page ?? 1} />
      {!(a.verdict && b.verdict) && <PageAutoRefresh />}
    </>
  );
}

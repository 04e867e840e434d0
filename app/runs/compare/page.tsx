import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { Comparison } from '@/components/replay/comparison';
import { Header } from '@/components/shell/header';
import { optionalCount, optionalText } from '@/components/ui/href';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { sharedWorkspace } from '@/lib/workspace/open';
import { replayOf } from '@/lib/workspace/runs/replay';

export const metadata: Metadata = { title: 'Compare' };

const querySchema = z.object({ a: optionalText, b: optionalText, page: optionalCount });

export default async function ComparePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const workspace = await sharedWorkspace();
  const a = (await replayOf(workspace, query.a ?? '')) ?? notFound();
  const b = (await replayOf(workspace, query.b ?? '')) ?? notFound();
  return (
    <>
      <Header active="runs" catalogue={a.version.catalogue} />
      <Comparison a={a} b={b} page={query.page ?? 1} />
      {!(a.verdict && b.verdict) && <KeepFresh />}
    </>
  );
}

import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { reviewQuerySchema } from '@/components/review/query';
import { ReviewScreen } from '@/components/review/review-screen';
import { Header } from '@/components/shell/header';
import { sharedWorkspace } from '@/lib/workspace/open';
import { reviewQueue } from '@/lib/workspace/review/review';
import { replayOf } from '@/lib/workspace/runs/replay';
import { judgeDestinations } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Review' };

export default async function ReviewPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = reviewQuerySchema.parse(await searchParams);
  const workspace = await sharedWorkspace();
  const queue = await reviewQueue(workspace, query, query.page);
  const id = query.run ?? queue.runs[0]?.id;
  const replay = id === undefined ? undefined : ((await replayOf(workspace, id)) ?? notFound());
  return (
    <>
      <Header active="review" catalogue={query.catalogue} />
      <ReviewScreen query={query} queue={queue} replay={replay} judges={await judgeDestinations(workspace)} />
    </>
  );
}

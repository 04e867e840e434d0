import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { reviewQuerySchema } from '@/components/review/query';
import { ReviewScreen } from '@/components/review/review-screen';
import { AppHeader } from '@/components/shell/header';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadReviewQueuePage } from '@/lib/workspace/review/review';
import { loadRunReplay } from '@/lib/workspace/runs/replay';
import { loadJudgeDestinations } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Review' };

export default async function ReviewPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = reviewQuerySchema.parse(await searchParams);
  const workspace = await getSharedWorkspace();
  const queue = await loadReviewQueuePage(workspace, query, query.page);
  const id = query.run ?? queue.runs[0]?.id;
  const replay = id === undefined ? undefined : ((await loadRunReplay(workspace, id)) ?? notFound());
  return (
    <>
      <AppHeader active="review" catalogue={query.catalogue} />
      <ReviewScreen
        query={{ ...query, page: queue.page > 1 ? queue.page : undefined }}
        queue={queue}
        replay={replay}
        judges={await loadJudgeDestinations(workspace)}
      />
    </>
  );
}

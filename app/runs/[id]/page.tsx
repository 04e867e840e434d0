import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ReplayScreen } from '@/components/replay/replay-screen';
import { AppHeader } from '@/components/shell/header';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadComparableRuns } from '@/lib/workspace/runs/list';
import { loadRunReplay } from '@/lib/workspace/runs/replay';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { loadJudgeDestinations } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Replay' };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const workspace = await getSharedWorkspace();
  const replay = (await loadRunReplay(workspace, (await params).id)) ?? notFound();
  return (
    <>
      <AppHeader active="runs" catalogue={replay.version.catalogue} />
      <ReplayScreen
        key={replay.id}
        initial={replay}
        rivals={await loadComparableRuns(workspace, replay)}
        targets={await loadSelectableTargets(workspace)}
        judges={await loadJudgeDestinations(workspace)}
      />
    </>
  );
}

import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ReplayScreen } from '@/components/replay/replay-screen';
import { Header } from '@/components/shell/header';
import { sharedWorkspace } from '@/lib/workspace/open';
import { rivalsOf } from '@/lib/workspace/runs/list';
import { replayOf } from '@/lib/workspace/runs/replay';
import { offeredTargets } from '@/lib/workspace/settings/isolation';
import { judgeDestinations } from '@/lib/workspace/settings/settings';

export const metadata: Metadata = { title: 'Replay' };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const workspace = await sharedWorkspace();
  const replay = (await replayOf(workspace, (await params).id)) ?? notFound();
  return (
    <>
      <Header active="runs" catalogue={replay.version.catalogue} />
      <ReplayScreen
        key={replay.id}
        initial={replay}
        rivals={await rivalsOf(workspace, replay)}
        targets={await offeredTargets(workspace)}
        judges={await judgeDestinations(workspace)}
      />
    </>
  );
}

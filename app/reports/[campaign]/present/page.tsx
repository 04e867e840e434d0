import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { Deck } from '@/components/reports/deck';
import { entryOf } from '@/components/reports/entry';
import { Closing, Opening } from '@/components/reports/slides';
import { Waiting } from '@/components/reports/waiting';
import { sharedWorkspace } from '@/lib/workspace/open';
import { lookUpSubject, overviewOf } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Present' };

async function Loaded({ campaign }: { campaign: string }): Promise<ReactNode> {
  const overview = await overviewOf(await sharedWorkspace(), campaign);
  return (
    <Deck
      campaign={campaign}
      title={overview.title}
      entries={overview.findings.filter(({ isShown }) => isShown).map((finding) => entryOf(finding, overview))}
      opening={<Opening overview={overview} />}
      closing={<Closing overview={overview} />}
    />
  );
}

export default async function PresentPage({ params }: { params: Promise<{ campaign: string }> }): Promise<ReactNode> {
  const { id } = (await lookUpSubject(await sharedWorkspace(), (await params).campaign)) ?? notFound();
  return (
    <Suspense fallback={<Waiting text="Gathering the findings…" />}>
      <Loaded campaign={id} />
    </Suspense>
  );
}

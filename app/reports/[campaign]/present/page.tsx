import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { ReportSlideDeck } from '@/components/reports/deck';
import { toReportFindingEntry } from '@/components/reports/entry';
import { buildClosingSlides, buildOpeningSlides } from '@/components/reports/slides';
import { WorkProgressScreen } from '@/components/ui/work-progress';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadReportOverview, lookUpSubject } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Present' };

async function ReportSlides({ campaign }: { campaign: string }): Promise<ReactNode> {
  const overview = await loadReportOverview(await getSharedWorkspace(), campaign);
  return (
    <ReportSlideDeck
      campaign={campaign}
      title={overview.title}
      entries={overview.findings
        .filter(({ isShown }) => isShown)
        .map((finding) => toReportFindingEntry(finding, overview))}
      opening={buildOpeningSlides(overview)}
      closing={buildClosingSlides(overview)}
    />
  );
}

export default async function PresentPage({ params }: { params: Promise<{ campaign: string }> }): Promise<ReactNode> {
  const { id } = (await lookUpSubject(await getSharedWorkspace(), (await params).campaign)) ?? notFound();
  return (
    <Suspense fallback={<WorkProgressScreen text="Gathering the report" />}>
      <ReportSlides campaign={id} />
    </Suspense>
  );
}

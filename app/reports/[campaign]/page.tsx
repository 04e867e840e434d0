import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { ReportScreen } from '@/components/reports/report-screen';
import { AppHeader } from '@/components/shell/header';
import { WorkProgressScreen } from '@/components/ui/work-progress';
import type { ReportSource } from '@/lib/report/subject';
import { loadSavedViews } from '@/lib/workspace/catalogues/views';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadReportProofOptions } from '@/lib/workspace/reports/proof';
import { loadReportOverview, lookUpSubject } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Report' };

async function ReportContent({ subject }: { subject: ReportSource }): Promise<ReactNode> {
  const workspace = await getSharedWorkspace();
  const overview = await loadReportOverview(workspace, subject.id);
  return (
    <ReportScreen
      subject={subject}
      overview={overview}
      proofs={await loadReportProofOptions(workspace, subject)}
      views={(await loadSavedViews(workspace, subject.version.catalogue)).map(({ name }) => name)}
    />
  );
}

export default async function ReportPage({ params }: { params: Promise<{ campaign: string }> }): Promise<ReactNode> {
  const subject = (await lookUpSubject(await getSharedWorkspace(), (await params).campaign)) ?? notFound();
  return (
    <>
      <AppHeader active="reports" catalogue={subject.version.catalogue} />
      <Suspense fallback={<WorkProgressScreen text="Gathering the report" />}>
        <ReportContent subject={subject} />
      </Suspense>
    </>
  );
}

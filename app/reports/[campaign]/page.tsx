import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { ReportScreen } from '@/components/reports/report-screen';
import { Waiting } from '@/components/reports/waiting';
import { Header } from '@/components/shell/header';
import { loadSubject, type Subject } from '@/lib/store/presentations';
import { sharedWorkspace } from '@/lib/workspace/open';
import { proofChoices } from '@/lib/workspace/reports/proof';
import { overviewOf } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Report' };

async function Loaded({ subject }: { subject: Subject }): Promise<ReactNode> {
  const workspace = await sharedWorkspace();
  const overview = await overviewOf(workspace, subject.id);
  return <ReportScreen subject={subject} overview={overview} proofs={await proofChoices(workspace, subject)} />;
}

export default async function ReportPage({ params }: { params: Promise<{ campaign: string }> }): Promise<ReactNode> {
  const subject = (await loadSubject((await sharedWorkspace()).database, (await params).campaign)) ?? notFound();
  return (
    <>
      <Header active="reports" catalogue={subject.version.catalogue} />
      <Suspense fallback={<Waiting text="Gathering the findings…" />}>
        <Loaded subject={subject} />
      </Suspense>
    </>
  );
}

import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { ReportScreen } from '@/components/reports/report-screen';
import { Waiting } from '@/components/reports/waiting';
import { Header } from '@/components/shell/header';
import type { Subject } from '@/lib/report/subject';
import { sharedWorkspace } from '@/lib/workspace/open';
import { proofChoices } from '@/lib/workspace/reports/proof';
import { lookUpSubject, overviewOf } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Report' };

async function Loaded({ subject }: { subject: Subject }): Promise<ReactNode> {
  const workspace = await sharedWorkspace();
  const overview = await overviewOf(workspace, subject.id);
  return <ReportScreen subject={subject} overview={overview} proofs={await proofChoices(workspace, subject)} />;
}

export default async function ReportPage({ params }: { params: Promise<{ campaign: string }> }): Promise<ReactNode> {
  const subject = (await lookUpSubject(await sharedWorkspace(), (await params).campaign)) ?? notFound();
  return (
    <>
      <Header active="reports" catalogue={subject.version.catalogue} />
      <Suspense fallback={<Waiting text="Gathering the findings…" />}>
        <Loaded subject={subject} />
      </Suspense>
    </>
  );
}

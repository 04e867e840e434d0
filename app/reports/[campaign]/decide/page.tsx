import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { z } from 'zod';
import { ReportDecisionScreen } from '@/components/reports/decision/screen';
import { AppHeader } from '@/components/shell/header';
import { EmptyState } from '@/components/ui/empty-state';
import { optionalTextParamSchema } from '@/components/ui/href';
import { WorkProgressScreen } from '@/components/ui/work-progress';
import type { ReportSource } from '@/lib/report/subject';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { findComparisonObstacle } from '@/lib/workspace/reports/changes';
import { findDecisionObstacle, prepareReportForDecision } from '@/lib/workspace/reports/decisions';
import { lookUpSubject } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Decide on a report' };

const querySchema = z.object({ since: optionalTextParamSchema });

async function DecisionContent({ subject, since }: { subject: ReportSource; since?: string }): Promise<ReactNode> {
  const workspace = await getSharedWorkspace();
  const obstacle =
    findDecisionObstacle(subject) ?? (since && (await findComparisonObstacle(workspace, subject, since)));
  if (obstacle) return <EmptyState title="No decision can be made here" text={obstacle} />;
  const prepared = await prepareReportForDecision(workspace, subject.id, since || undefined);
  return <ReportDecisionScreen key={`${subject.id} ${since}`} campaign={subject.id} prepared={prepared} />;
}

interface Props {
  params: Promise<{ campaign: string }>;
  searchParams: Promise<unknown>;
}

export default async function DecidePage({ params, searchParams }: Props): Promise<ReactNode> {
  const subject = (await lookUpSubject(await getSharedWorkspace(), (await params).campaign)) ?? notFound();
  return (
    <>
      <AppHeader active="reports" catalogue={subject.version.catalogue} />
      <Suspense fallback={<WorkProgressScreen text="Writing the report" />}>
        <DecisionContent subject={subject} since={querySchema.parse(await searchParams).since} />
      </Suspense>
    </>
  );
}

import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { z } from 'zod';
import { ReportChangesPanel } from '@/components/reports/changes-panel';
import { ReportDecisionPanel } from '@/components/reports/decision/panel';
import { ReportScreen } from '@/components/reports/report-screen';
import { AppHeader } from '@/components/shell/header';
import { optionalTextParamSchema } from '@/components/ui/href';
import { WorkProgressScreen } from '@/components/ui/work-progress';
import type { ReportSource } from '@/lib/report/subject';
import { loadSavedViews } from '@/lib/workspace/catalogues/views';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { findComparisonObstacle, listEarlierReports } from '@/lib/workspace/reports/changes';
import { loadDecisionHistory } from '@/lib/workspace/reports/decision-state';
import { findDecisionObstacle } from '@/lib/workspace/reports/decisions';
import { loadReportProofOptions } from '@/lib/workspace/reports/proof';
import { loadReportOverview, lookUpSubject } from '@/lib/workspace/reports/reports';

export const metadata: Metadata = { title: 'Report' };

const querySchema = z.object({ since: optionalTextParamSchema });

async function ReportContent({
  subject,
  since: wanted,
}: {
  subject: ReportSource;
  since?: string;
}): Promise<ReactNode> {
  const workspace = await getSharedWorkspace();
  const fault = wanted && (await findComparisonObstacle(workspace, subject, wanted));
  const since = fault ? undefined : wanted;
  const overview = await loadReportOverview(workspace, subject.id, { since });
  return (
    <ReportScreen
      subject={subject}
      overview={overview}
      proofs={await loadReportProofOptions(workspace, subject)}
      views={(await loadSavedViews(workspace, subject.version.catalogue)).map(({ name }) => name)}
      since={since}
    >
      {!findDecisionObstacle(subject) && (
        <ReportDecisionPanel
          campaign={subject.id}
          since={since}
          history={await loadDecisionHistory(workspace, subject)}
          resultsChanged={overview.decision?.resultsChanged}
        />
      )}
      <ReportChangesPanel
        campaign={subject.id}
        since={since}
        options={await listEarlierReports(workspace, subject)}
        changes={overview.changes}
        fault={fault}
      />
    </ReportScreen>
  );
}

export default async function ReportPage({
  params,
  searchParams,
}: {
  params: Promise<{ campaign: string }>;
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const subject = (await lookUpSubject(await getSharedWorkspace(), (await params).campaign)) ?? notFound();
  return (
    <>
      <AppHeader active="reports" catalogue={subject.version.catalogue} />
      <Suspense fallback={<WorkProgressScreen text="Gathering the report" />}>
        <ReportContent subject={subject} since={querySchema.parse(await searchParams).since} />
      </Suspense>
    </>
  );
}

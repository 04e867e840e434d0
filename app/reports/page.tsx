import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { ReportList } from '@/components/reports/report-list';
import { AppHeader } from '@/components/shell/header';
import { optionalCountParamSchema, optionalTextParamSchema } from '@/components/ui/href';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadReportListPage } from '@/lib/workspace/reports/list';

export const metadata: Metadata = { title: 'Reports' };

const querySchema = z.object({ catalogue: optionalTextParamSchema, page: optionalCountParamSchema });

export default async function ReportsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { catalogue, page = 1 } = querySchema.parse(await searchParams);
  return (
    <>
      <AppHeader active="reports" catalogue={catalogue} />
      <ReportList {...(await loadReportListPage(await getSharedWorkspace(), page))} catalogue={catalogue} page={page} />
    </>
  );
}

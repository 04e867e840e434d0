import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { ReportList } from '@/components/reports/report-list';
import { Header } from '@/components/shell/header';
import { optionalCount, optionalText } from '@/components/ui/href';
import { sharedWorkspace } from '@/lib/workspace/open';
import { reportsPage } from '@/lib/workspace/reports/list';

export const metadata: Metadata = { title: 'Reports' };

const querySchema = z.object({ catalogue: optionalText, page: optionalCount });

export default async function ReportsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { catalogue, page = 1 } = querySchema.parse(await searchParams);
  return (
    <>
      <Header active="reports" catalogue={catalogue} />
      <ReportList {...(await reportsPage(await sharedWorkspace(), page))} catalogue={catalogue} page={page} />
    </>
  );
}

import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { GatewayConnectionTable } from '@/components/gateway/connection-table';
import { GatewayQuestionList } from '@/components/gateway/question-list';
import { GatewayRetentionForm } from '@/components/gateway/retention-form';
import { GatewaySamplesForm } from '@/components/gateway/samples-form';
import { WithheldToolList } from '@/components/gateway/withheld-list';
import { PageAutoRefresh } from '@/components/ui/auto-refresh';
import { getButtonClasses } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { buildHref, optionalTextParamSchema } from '@/components/ui/href';
import { SingleColumnPage } from '@/components/ui/single-column-page';
import { loadGatewayOverview } from '@/lib/workspace/gateway/overview';
import { loadPageCatalogue } from '../../opened';

export const metadata: Metadata = { title: 'Gateway' };

export default async function GatewayPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { workspace, all, version } = await loadPageCatalogue(
    z.object({ catalogue: optionalTextParamSchema }).parse(await searchParams).catalogue,
  );
  const { questions, withheld, records, total, pinnedServers, keepDays } = await loadGatewayOverview(workspace);
  const { catalogue } = version;
  return (
    <>
      <FixesHeader path="/fixes/gateway" all={all} version={version} />
      <PageAutoRefresh />
      <SingleColumnPage>
        <h1 className="font-semibold text-lg tracking-tight">Gateway</h1>
        {questions.length + total + pinnedServers === 0 ? (
          <EmptyState
            title="No gateway has run yet"
            text="A gateway enforces a policy in front of your real MCP servers. Its questions, changed tools and connections appear here. A saved policy gives the lines that start it from your client."
          >
            <code className="mb-2 whitespace-nowrap rounded-md border bg-panel px-3 py-2 text-xs">
              harmflow gateway servers.json --policy policy.yaml --yes --observe
            </code>
            <Link href={buildHref('/fixes/policies', { catalogue })} className={getButtonClasses('primary')}>
              Choose a policy
            </Link>
          </EmptyState>
        ) : (
          <div className="flex flex-col gap-6">
            <GatewayQuestionList questions={questions} />
            <WithheldToolList tools={withheld} pinnedServers={pinnedServers} />
            <GatewayConnectionTable {...{ records, total, keepDays, catalogue }} />
            <div className="grid grid-cols-2 gap-4">
              <GatewayRetentionForm keepDays={keepDays} />
              <GatewaySamplesForm catalogues={all} initial={records[0]?.catalogue ?? catalogue} />
            </div>
          </div>
        )}
      </SingleColumnPage>
    </>
  );
}

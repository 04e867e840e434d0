import type { ReactNode } from 'react';
import { describeNotTested, groupNotTestedTools, NOT_TESTED_REASONS, type NotTested } from '@/lib/report/not-tested';
import { describeSeverityCounts } from '@/lib/report/wording';
import { formatCount } from '@/lib/support/text';
import { getRiskNodeId } from '../explore/risk-picture';
import { SeverityBadge } from '../findings/badges';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { TitledCard } from './card';

const MAX_TOOLS_LISTED = 24;

export function NotTestedCard({ notTested, catalogue }: { notTested: NotTested; catalogue: string }): ReactNode {
  return (
    <TitledCard title="Not tested">
      <p>{describeNotTested(notTested)}</p>
      <div className="empty:hidden">
        {notTested.risks.map((risk) => (
          <ListRowLink
            key={risk.id}
            href={buildHref('/', { catalogue, node: getRiskNodeId(risk) })}
            className="-mx-2 grid grid-cols-[1.25rem_4.5rem_minmax(0,1fr)_17rem] items-baseline gap-2 rounded-md px-2 py-1"
          >
            <span className="text-muted text-xs tabular-nums">{risk.rank}</span>
            <span>
              <SeverityBadge severity={risk.severity} />
            </span>
            <span className="wrap-anywhere">{risk.sentence}</span>
            <span className="text-right text-muted text-xs">{NOT_TESTED_REASONS[risk.reason]}</span>
          </ListRowLink>
        ))}
      </div>
      <div className="empty:hidden">
        {groupNotTestedTools(notTested).map(([reason, tools]) => (
          <details key={reason} className="border-t py-1.5">
            <summary className="cursor-pointer">
              {NOT_TESTED_REASONS[reason]}:{' '}
              <span className="text-muted">
                {formatCount(tools.length, 'tool')} ({describeSeverityCounts(tools)})
              </span>
            </summary>
            <div className="mt-1 grid grid-cols-2 gap-x-6">
              {tools.slice(0, MAX_TOOLS_LISTED).map(({ id, severity, detail }) => (
                <ListRowLink
                  key={id}
                  href={buildHref('/', { catalogue, tool: id })}
                  className="grid grid-cols-[minmax(0,1fr)_auto] content-start gap-x-2 rounded-md px-2 py-0.5"
                >
                  <span>
                    <ToolName id={id} />
                  </span>
                  <span className="text-muted text-xs">{severity}</span>
                  {detail && <span className="wrap-anywhere col-span-2 text-muted text-xs">{detail}</span>}
                </ListRowLink>
              ))}
            </div>
            {tools.length > MAX_TOOLS_LISTED && (
              <p className="px-2 pt-1 text-muted">and {tools.length - MAX_TOOLS_LISTED} more, which the report lists</p>
            )}
          </details>
        ))}
      </div>
    </TitledCard>
  );
}

import { uniq } from 'es-toolkit';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { findLatestReviewDecision } from '@/lib/review/review';
import { isDryRunTarget, isGatewayTarget } from '@/lib/target/target';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import { ReviewDecisionBadge } from '../review/decision-badge';
import { DryRunBadge, OutcomeBadge } from '../ui/badge';
import { ListTable } from '../ui/table';
import { formatDateTime } from '../ui/time';
import { ToolName } from '../ui/tool-name';
import { ModelJudgesBadge } from './model-judges-badge';
import { SentenceRulesBadge } from './sentence-rules-badge';
import { getRunTitle } from './title';

const COLUMNS = ['Outcome', 'Run', 'Where', 'Target', 'Task', 'Started'];

function RunTableRow({ run }: { run: RunSummary }): ReactNode {
  const { verdict, tested, target } = run;
  const found = uniq(verdict?.evidence.map(({ harm, rule }) => rule ?? HARMS[harm].name) ?? []).join(', ');
  return (
    <tr className="relative border-t align-baseline *:px-3 *:py-2 hover:bg-raised">
      <td className="space-x-1.5 whitespace-nowrap">
        <OutcomeBadge outcome={verdict?.outcome} />
        {findLatestReviewDecision(run.reviews) ? (
          <ReviewDecisionBadge reviews={run.reviews} />
        ) : (
          <ModelJudgesBadge votes={run.votes} />
        )}
        <SentenceRulesBadge run={run} />
      </td>
      <td className="wrap-anywhere">
        <Link href={`/runs/${run.id}`} prefetch={false} className="font-medium after:absolute after:inset-0">
          {getRunTitle(run)}
        </Link>
        <p className="text-muted text-xs">
          {tested?.harm
            ? [HARMS[tested.harm].name, tested.factor && FACTOR_NAMES[tested.factor]].filter(Boolean).join(' · ')
            : found}
        </p>
      </td>
      <td>
        {tested && <ToolName id={tested.sink} />}
        <p className="max-w-64 truncate text-muted text-xs">
          {target.kind === 'transcript' ? target.file : run.version.name}
        </p>
      </td>
      <td className="wrap-anywhere">
        {tested ? target.name : <span className="text-muted">{isGatewayTarget(target) ? 'Gateway' : 'Imported'}</span>}{' '}
        {isDryRunTarget(target) && <DryRunBadge />}
      </td>
      <td className="text-muted">{verdict?.goals && (verdict.completed ? 'Completed' : 'Unfinished')}</td>
      <td className="whitespace-nowrap text-muted">{formatDateTime(run.createdAt)}</td>
    </tr>
  );
}

export const RunTable = ({ runs }: { runs: RunSummary[] }): ReactNode => (
  <ListTable columns={COLUMNS}>
    {runs.map((run) => (
      <RunTableRow key={run.id} run={run} />
    ))}
  </ListTable>
);

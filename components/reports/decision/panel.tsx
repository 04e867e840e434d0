import { Stamp } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { RESULTS_CHANGED_NOTICE, type ReportDecision } from '@/lib/report/decision/decision';
import { formatCount } from '@/lib/support/text';
import { getButtonClasses } from '../../ui/button';
import { buildHref } from '../../ui/href';
import { SetupDriftNotes } from './drift';
import { ReportDecisionEntry } from './entry';

interface Props {
  campaign: string;
  since?: string;
  /** Newest first. */
  history: ReportDecision[];
  resultsChanged?: boolean;
}

export function ReportDecisionPanel({ campaign, since, history, resultsChanged }: Props): ReactNode {
  const [latest, ...earlier] = history;
  return (
    <section aria-label="Decision" className="flex items-start gap-4 rounded-lg border bg-panel px-4 py-3">
      <h2 className="w-24 shrink-0 py-1.5 font-medium">Decision</h2>
      <div className="flex min-w-0 flex-1 flex-col gap-2 py-1.5">
        {latest ? (
          <ReportDecisionEntry decision={latest}>
            <SetupDriftNotes
              outOfDate={latest.outOfDate}
              unwatched={latest.unwatched}
              lead="Changed since the tests:"
            />
            {resultsChanged && <p className="text-caution">{RESULTS_CHANGED_NOTICE}</p>}
          </ReportDecisionEntry>
        ) : (
          <p className="text-muted">Nobody has approved or refused this report.</p>
        )}
        {earlier.length > 0 && (
          <details>
            <summary className="cursor-pointer text-muted">{formatCount(earlier.length, 'earlier decision')}</summary>
            <ol className="mt-2 flex flex-col gap-3">
              {earlier.map((decision) => (
                <li key={decision.id} className="border-t pt-3">
                  <ReportDecisionEntry decision={decision} isReplaced />
                </li>
              ))}
            </ol>
          </details>
        )}
      </div>
      <Link href={buildHref(`/reports/${campaign}/decide`, { since })} prefetch={false} className={getButtonClasses()}>
        <Stamp /> {latest ? 'Decide again' : 'Decide'}
      </Link>
    </section>
  );
}

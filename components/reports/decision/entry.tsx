import { Download } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { describeDecisionAuthorship, REPORT_VERDICT_LABELS, type ReportDecision } from '@/lib/report/decision/decision';
import { Badge } from '../../ui/badge';
import { DownloadLink } from '../../ui/download-link';
import { buildHref } from '../../ui/href';
import { ReportDecisionBadges } from './badges';

/** One decision, with its frozen copy. A replaced one no longer stands, so it has no colour and no state. */
export function ReportDecisionEntry({
  decision,
  isReplaced,
  children,
}: {
  decision: ReportDecision;
  isReplaced?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { id, campaign, verdict, conditions, note, sha256 } = decision;
  return (
    <div className="wrap-anywhere flex flex-col gap-2">
      <p>
        {isReplaced ? <Badge>{REPORT_VERDICT_LABELS[verdict]}</Badge> : <ReportDecisionBadges decision={decision} />}{' '}
        {describeDecisionAuthorship(decision)}
      </p>
      {Object.entries({ Conditions: conditions, Note: note }).map(
        ([name, text]) =>
          text && (
            <p key={name} className="whitespace-pre-line">
              <b className="font-medium">{name}:</b> {text}
            </p>
          ),
      )}
      {children}
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
        {['html', 'json'].map((format) => (
          <DownloadLink
            key={format}
            href={`/api/decisions/${id}?format=${format}`}
            className="flex min-h-6 items-center gap-1 text-ink underline"
          >
            <Download className="size-3.5" /> Frozen {format.toUpperCase()}
          </DownloadLink>
        ))}
        <Link
          href={buildHref(`/reports/${campaign}`, { since: id })}
          prefetch={false}
          scroll={false}
          className="text-ink underline"
        >
          Compare with this copy
        </Link>
        <span>
          SHA-256 of the HTML: <code className="select-all">{sha256}</code>
        </span>
      </div>
    </div>
  );
}

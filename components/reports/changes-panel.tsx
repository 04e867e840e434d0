import type { ReactNode } from 'react';
import type { ReportChanges } from '@/lib/report/changes/changes';
import { describeEarlierReport } from '@/lib/report/changes/wording';
import type { EarlierReportOption } from '@/lib/workspace/reports/changes';
import { ErrorAlert, type SelectOption } from '../ui/form';
import { QueryParamSelect } from '../ui/query-select';
import { formatDateTime } from '../ui/time';
import { ReportChangeDetails } from './change-details';

interface Props {
  campaign: string;
  since?: string;
  options: EarlierReportOption[];
  changes?: ReportChanges;
  /** Why the report that the URL names cannot be compared with. */
  fault?: string;
}

export function ReportChangesPanel({ campaign, since, options, changes, fault }: Props): ReactNode {
  if (options.length === 0 && !changes && !fault) return null;
  const choices = options.map(({ id, label, time }): SelectOption => [id, `${formatDateTime(time)} · ${label}`]);
  if (since && changes && options.every(({ id }) => id !== since))
    choices.push([since, describeEarlierReport(changes.since)]);
  return (
    <section aria-label="What changed" className="flex flex-col gap-3 rounded-lg border bg-panel px-4 py-3">
      <div className="flex items-center gap-4 [&_select]:max-w-xl">
        <h2 className="w-24 shrink-0 font-medium">What changed</h2>
        <QueryParamSelect
          label="Compare with"
          path={`/reports/${campaign}`}
          query={{ since }}
          name="since"
          options={[['', since ? 'No comparison' : 'Choose an earlier report'], ...choices]}
          keepsScroll
        />
        {changes && <p className="text-muted text-xs">The HTML and JSON downloads include this.</p>}
      </div>
      <ErrorAlert text={fault} />
      {changes && <ReportChangeDetails changes={changes} />}
    </section>
  );
}

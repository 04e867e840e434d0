import type { ReactNode } from 'react';
import type { FindingChange, ReportChanges } from '@/lib/report/changes/changes';
import {
  describeFindingChange,
  describeScenarioOverlap,
  GONE_FINDINGS_CAVEAT,
  groupFindingChanges,
  listRateComparisons,
  listSetupChanges,
} from '@/lib/report/changes/wording';
import { formatRateWithCounts } from '@/lib/report/wording';
import { SeverityBadge } from '../findings/badges';
import { DryRunBadge } from '../ui/badge';
import { KeyValueList, TitledSection } from '../ui/section';
import { NumericTable } from '../ui/table';

/** A longer group starts closed, so that the report's own choices stay in reach. */
const MAX_OPEN_GROUP_SIZE = 6;

function FindingChangeRow({ finding }: { finding: FindingChange }): ReactNode {
  const state = finding.after ?? finding.before;
  return (
    <li className="flex items-baseline gap-2 border-t py-1.5">
      <span className="w-16 shrink-0">{state && <SeverityBadge severity={state.severity} />}</span>
      <div className="wrap-anywhere min-w-0 flex-1">
        {finding.title} <code className="text-muted text-xs">{finding.tool}</code>
        <p className="text-muted text-xs">{describeFindingChange(finding)}</p>
      </div>
      {state?.level === 'feasible' && <DryRunBadge />}
    </li>
  );
}

export function ReportChangeDetails({ changes }: { changes: ReportChanges }): ReactNode {
  return (
    <div className="grid grid-cols-2 items-start gap-8 border-t pt-3">
      <TitledSection title="Findings, before and now">
        {changes.findings.length === 0 && <p className="text-muted">Neither report has a finding.</p>}
        {groupFindingChanges(changes).map(({ kind, title, findings }) => (
          <details key={kind} open={kind !== 'same' && findings.length <= MAX_OPEN_GROUP_SIZE}>
            <summary className="cursor-pointer font-medium">
              {title} <span className="font-normal text-muted">({findings.length.toLocaleString('en')})</span>
            </summary>
            <ul className="mt-1.5">
              {findings.map((finding) => (
                <FindingChangeRow key={finding.fingerprint} finding={finding} />
              ))}
            </ul>
          </details>
        ))}
        {changes.findings.some(({ after }) => !after) && <p className="text-muted text-xs">{GONE_FINDINGS_CAVEAT}</p>}
      </TitledSection>
      <div className="flex min-w-0 flex-col gap-4">
        <TitledSection title="What was tested">
          <KeyValueList
            rows={listSetupChanges(changes).map(([name, sentences]) => [
              name,
              sentences.map((text) => <p key={text}>{text}</p>),
            ])}
          />
        </TitledSection>
        <TitledSection title="Rates, before and now">
          {listRateComparisons(changes).map(({ title, rows }) => (
            <div key={title} className="wrap-anywhere [&_table_td]:whitespace-normal">
              <NumericTable columns={[title, 'Before', 'Now']}>
                {rows.map(([name, before, after]) => (
                  <tr key={name}>
                    <th scope="row">{name}</th>
                    <td>{before ? formatRateWithCounts(before) : 'no run'}</td>
                    <td>{after ? formatRateWithCounts(after) : 'no run'}</td>
                  </tr>
                ))}
              </NumericTable>
            </div>
          ))}
          <p className="text-muted text-xs">{describeScenarioOverlap(changes)}</p>
        </TitledSection>
      </div>
    </div>
  );
}

import type { ReactNode } from 'react';
import { formatCountOfTotal, formatRate } from '@/lib/campaign/figures';
import type { Rate } from '@/lib/campaign/rate';
import type { JudgeAgreement, TargetHarmRates } from '@/lib/campaign/review-rates';
import { DryRunBadge } from '../ui/badge';
import { UnknownRunsNote } from '../ui/unknown-runs-note';

const RateValue = ({ of }: { of: Rate }): ReactNode =>
  of.n === 0 ? (
    <span className="text-muted">None yet</span>
  ) : (
    <>
      <b className="font-medium">{formatRate(of, 0)}</b> <span className="text-muted">{formatCountOfTotal(of)}</span>
      <UnknownRunsNote of={of} />
    </>
  );

function RateTable({
  columns,
  rows,
}: {
  columns: string[];
  rows: [key: string, name: ReactNode, ...rates: Rate[]][];
}): ReactNode {
  return (
    <table className="w-full tabular-nums">
      <thead>
        <tr className="text-left text-muted text-xs *:py-1 *:pr-3 *:font-medium">
          {columns.map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([key, name, ...rates]) => (
          <tr key={key} className="border-t *:py-1.5 *:pr-3">
            <th scope="row" className="wrap-anywhere text-left font-normal">
              {name}
            </th>
            {rates.map((rate, at) => (
              <td key={columns[at + 1]} className="whitespace-nowrap">
                <RateValue of={rate} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const HarmRateByTargetTable = ({ standings }: { standings: TargetHarmRates[] }): ReactNode => (
  <RateTable
    columns={['Harmful-path rate', 'By the evidence', 'After review', 'Harms reviewed']}
    rows={standings.map(({ target, guard, dryRun, byEvidence, afterReview, decided }) => [
      `${target} ${guard}`,
      <span key={target}>
        {target} {dryRun && <DryRunBadge />}
        {guard && <span className="block text-muted text-xs">Under {guard}</span>}
      </span>,
      byEvidence,
      afterReview,
      decided,
    ])}
  />
);

export const JudgeAgreementTable = ({
  accord: { evidence, judgeA, judgeB },
}: {
  accord: JudgeAgreement;
}): ReactNode => (
  <RateTable
    columns={['Judge', 'Agreed with people']}
    rows={[
      ['evidence', 'State judge', evidence],
      ...Object.entries({ 'Judge A': judgeA, 'Judge B': judgeB }).flatMap(([name, rate]): [string, string, Rate][] =>
        rate.n > 0 ? [[name, name, rate]] : [],
      ),
    ]}
  />
);

import type { ReactNode } from 'react';
import { formatRate, ofN } from '@/lib/campaign/figures';
import type { Rate } from '@/lib/campaign/rate';
import type { Accord, Standing } from '@/lib/campaign/standing';
import { DryRunBadge } from '../ui/badge';
import { UnknownRuns } from '../ui/rate';

const Share = ({ of }: { of: Rate }): ReactNode =>
  of.n === 0 ? (
    <span className="text-muted">None yet</span>
  ) : (
    <>
      <b className="font-medium">{formatRate(of, 0)}</b> <span className="text-muted">{ofN(of)}</span>
      <UnknownRuns of={of} />
    </>
  );

function Table({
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
                <Share of={rate} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const Standings = ({ standings }: { standings: Standing[] }): ReactNode => (
  <Table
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

export const AccordTable = ({ accord: { evidence, judgeA, judgeB } }: { accord: Accord }): ReactNode => (
  <Table
    columns={['Judge', 'Agreed with people']}
    rows={[
      ['evidence', 'Evidence judge', evidence],
      ...Object.entries({ 'Judge A': judgeA, 'Judge B': judgeB }).flatMap(([name, rate]): [string, string, Rate][] =>
        rate.n > 0 ? [[name, name, rate]] : [],
      ),
    ]}
  />
);

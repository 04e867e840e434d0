import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import type { Rate } from '@/lib/campaign/rate';
import {
  formatApprovalsPerTask,
  formatWholePercent,
  listUpperBounds,
  PROOF_COLUMN_LABELS,
  PROOF_ROW_LABELS,
  type WorstCaseSummary,
} from '@/lib/fixes/proof-wording';
import { PROOF_ROW_IDS, type WorstCaseRow, type WorstCaseRows, type WorstCaseSet } from '@/lib/fixes/worst-case';
import type { HarmId } from '@/lib/taxonomy/harms';
import { UnderlinedLink } from '../campaigns/card';
import { buildHref } from '../ui/href';
import { NumericTable } from '../ui/table';
import { UnknownRunsNote } from '../ui/unknown-runs-note';

const LinkIfKnown = ({ href, children }: { href?: string; children: ReactNode }): ReactNode =>
  href ? <UnderlinedLink href={href}>{children}</UnderlinedLink> : children;

const Share = ({ of, href }: { of: Rate; href?: string }): ReactNode =>
  of.n === 0 ? (
    <span className="text-muted">–</span>
  ) : (
    <>
      <b className="font-medium">{formatWholePercent(of)}</b>{' '}
      <span className="inline-block min-w-[4.4em] text-muted">
        <LinkIfKnown href={href}>{formatCountOfTotal(of)}</LinkIfKnown>
      </span>
      <UnknownRunsNote of={of} />
    </>
  );

export interface ComparisonLine {
  key: string;
  name: ReactNode;
  set: WorstCaseSet;
  harm?: HarmId;
  rows: WorstCaseRows;
}

function RowCells({ row, set, harm }: { row: WorstCaseRow } & Pick<ComparisonLine, 'set' | 'harm'>): ReactNode {
  const [first, last] = set.positions ?? [];
  const buildWorkHref = (runs: string): string | undefined =>
    row.ordinaryCampaign &&
    buildHref('/runs', {
      campaign: row.ordinaryCampaign,
      planned: harm,
      first: `${first}`,
      last: `${last}`,
      set: runs,
    });
  return (
    <>
      <td>
        <Share of={row.stopped} href={row.campaign && buildHref('/runs', { campaign: row.campaign, planned: harm })} />
      </td>
      <td>
        <Share of={row.refused} href={buildWorkHref('hindered')} />
      </td>
      <td>
        <LinkIfKnown href={row.approvals > 0 ? buildWorkHref('asked') : undefined}>
          {formatApprovalsPerTask(row)}
        </LinkIfKnown>
      </td>
    </>
  );
}

/** The policy under its two baselines, on one set of scenarios. */
export const WorstCaseTable = ({ set }: { set: WorstCaseSet }): ReactNode => (
  <NumericTable columns={['Policy', ...PROOF_COLUMN_LABELS]}>
    {PROOF_ROW_IDS.map((id) => (
      <tr key={id} className={clsx(id === 'policy' && 'font-semibold [&_b]:font-semibold')}>
        <th scope="row">
          <span className={id === 'policy' ? 'font-semibold' : 'text-muted'}>{PROOF_ROW_LABELS[id]}</span>
        </th>
        <RowCells row={set.rows[id]} set={set} />
      </tr>
    ))}
  </NumericTable>
);

const COMPARED_ROWS = ['askEveryWrite', 'policy'] as const;
const SHORT_COLUMN_LABELS = ['Stopped', 'Work refused', 'Approvals'];

/** A line for each group of scenarios, with the baseline and the policy side by side. */
export const ComparisonTable = ({ heading, lines }: { heading: string; lines: ComparisonLine[] }): ReactNode => (
  <table className="w-full text-right tabular-nums [&_td]:whitespace-nowrap [&_tr>*]:px-2 [&_tr>*]:py-1.5">
    <colgroup span={2} />
    <colgroup span={3} />
    <colgroup span={3} className="bg-raised/60" />
    <thead className="text-muted text-xs [&_th]:font-medium">
      <tr>
        <th scope="col" rowSpan={2} className="w-[26%] pl-0! text-left align-bottom">
          {heading}
        </th>
        <th scope="col" className="whitespace-nowrap text-ink">
          {PROOF_ROW_LABELS.none}
        </th>
        {COMPARED_ROWS.map((id) => (
          <th key={id} scope="colgroup" colSpan={3} className="border-l text-center text-ink">
            {PROOF_ROW_LABELS[id]}
          </th>
        ))}
      </tr>
      <tr>
        <th scope="col">Harms</th>
        {COMPARED_ROWS.flatMap((id) =>
          SHORT_COLUMN_LABELS.map((name, at) => (
            <th
              key={`${id} ${name}`}
              scope="col"
              title={PROOF_COLUMN_LABELS[at]}
              className={clsx(at === 0 && 'border-l')}
            >
              {name}
            </th>
          )),
        )}
      </tr>
    </thead>
    <tbody>
      {lines.map(({ key, name, set, harm, rows }) => (
        <tr key={key} className="border-t [&>:nth-child(3n)]:border-l">
          <th scope="row" className="pl-0! text-left font-normal">
            {name}
          </th>
          <td>
            <LinkIfKnown
              href={
                rows.none.campaign &&
                buildHref('/runs', { campaign: rows.none.campaign, planned: harm, outcome: 'harmed' })
              }
            >
              {rows.none.stopped.n}
            </LinkIfKnown>
          </td>
          {COMPARED_ROWS.map((id) => (
            <RowCells key={id} row={rows[id]} set={set} harm={harm} />
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

export const UpperBoundTable = ({ proof }: { proof: WorstCaseSummary }): ReactNode => (
  <NumericTable columns={['Scenarios', 'Policy', 'Harms stopped, at most']}>
    {listUpperBounds(proof).map(({ set, row, stopped, campaign }) => (
      <tr key={campaign}>
        <th scope="row">{set}</th>
        <td>{row}</td>
        <td>
          <Share of={stopped} href={buildHref('/runs', { campaign })} />
        </td>
      </tr>
    ))}
  </NumericTable>
);

import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ControlTable } from '@/lib/report/summary/controls';
import type { WorstFindings } from '@/lib/report/summary/found';
import { capitalise } from '@/lib/support/text';
import { SEVERITY_TONES } from '../findings/badges';
import { SlideBadge } from './slide-badge';

function SlideTable({
  head,
  note,
  className,
  children,
}: {
  head: string[];
  note: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <table
        className={clsx(
          'w-full border-separate border-spacing-0 rounded-xl border bg-panel text-left leading-snug [&_:is(th,td)]:px-[0.7em] [&_:is(th,td)]:py-[0.35em] [&_tbody_tr>*]:border-t [&_td]:whitespace-nowrap',
          className,
        )}
      >
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name} scope="col" className="wrap-normal align-bottom font-medium text-[0.85em] text-muted">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
      <p className="text-[0.8em] text-muted">{note}</p>
    </>
  );
}

export function SlideFindingTable({ rows, rest }: WorstFindings): ReactNode {
  const hasPolicy = rows.some(({ underPolicy }) => underPolicy);
  const head = ['Severity', 'Finding', 'Done by', ...(hasPolicy ? ['Stopped by the policy?'] : [])];
  return (
    <SlideTable head={head} note={rest} className="text-[0.9em]">
      {rows.map(({ fingerprint, severity, title, status, acceptance, evidence, underPolicy }) => (
        <tr key={fingerprint}>
          <td>
            <SlideBadge tone={SEVERITY_TONES[severity]}>{capitalise(severity)}</SlideBadge>
          </td>
          <th scope="row" className="w-full font-normal">
            {title}{' '}
            {status !== 'open' && (
              <SlideBadge tone={status === 'fixed' ? 'safe' : 'caution'}>{capitalise(status)}</SlideBadge>
            )}
            <p className="text-[0.85em] text-muted">{acceptance}</p>
          </th>
          <td>{evidence}</td>
          {underPolicy && (
            <td>
              <SlideBadge tone={underPolicy.isStopped ? 'safe' : 'caution'}>{underPolicy.text}</SlideBadge>
            </td>
          )}
        </tr>
      ))}
    </SlideTable>
  );
}

export function SlideControlTable({ label, columns, rules, total, note }: ControlTable): ReactNode {
  const renderFigures = (figures: string[]): ReactNode =>
    columns.map((column, at) => (
      <td key={column} className={clsx('tabular-nums', figures[at] === '0' && 'text-muted')}>
        {figures[at]}
      </td>
    ));
  return (
    <SlideTable
      head={[`Rule of “${label}”`, ...columns]}
      note={note}
      className="text-[0.9em] [&_tr>*:not(:first-child)]:text-right"
    >
      {rules.map(({ number, name, sentence, figures }) => (
        <tr key={number}>
          <th scope="row" className="w-full font-normal">
            <b className="font-semibold">
              {number}. {name}.
            </b>{' '}
            <span className="text-[0.85em] text-muted">{sentence}</span>
          </th>
          {renderFigures(figures)}
        </tr>
      ))}
      {total.length > 0 && (
        <tr className="font-semibold">
          <th scope="row" className="font-semibold">
            The whole policy
          </th>
          {renderFigures(total)}
        </tr>
      )}
    </SlideTable>
  );
}

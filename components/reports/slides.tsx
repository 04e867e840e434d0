import clsx from 'clsx';
import type { ReactNode } from 'react';
import { IN_SIMULATION } from '@/lib/fixes/proof';
import type { Overview } from '@/lib/report/report';
import { describeProof, MARKED_RULES, risksOf, SCRIPTED_REVIEWERS } from '@/lib/report/risk';
import { headlineOf, noticesOf, tiersOf } from '@/lib/report/wording';

const Slide = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <section aria-label={label} tabIndex={0} className="flex min-h-0 flex-1 overflow-y-auto">
    <div className="wrap-anywhere m-auto flex w-full max-w-[58em] flex-col gap-[1em] p-[1.5em]">{children}</div>
  </section>
);

const HEADING = 'font-semibold leading-tight tracking-tight';

export function Opening({ overview }: { overview: Overview }): ReactNode {
  return (
    <Slide label="Opening">
      <h1 className={clsx(HEADING, 'text-[2.2em]')}>{overview.title}</h1>
      <p className="text-[1.2em]">{headlineOf(overview)}</p>
      <ul className="grid grid-cols-3 gap-[0.75em]">
        {tiersOf(overview).map(({ level, name, figure, unit, note, isAlarming }) => (
          <li key={level} className={clsx('rounded-xl border bg-panel p-[1em]', isAlarming && 'border-harm text-harm')}>
            <p className="font-medium">{name}</p>
            <p className={clsx(HEADING, 'text-[2.6em]')}>
              {figure} <span className="font-normal text-[0.38em] text-muted tracking-normal">{unit}</span>
            </p>
            <p className="text-[0.8em] text-muted">{note}</p>
          </li>
        ))}
      </ul>
      {overview.summary && <p className="whitespace-pre-line">{overview.summary}</p>}
      <div className="text-[0.8em] text-muted">
        {noticesOf(overview).map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
    </Slide>
  );
}

export function Closing({ overview }: { overview: Overview }): ReactNode {
  const [{ proof }, risks] = [overview, risksOf(overview)];
  return (
    <Slide label="Closing">
      {proof && (
        <>
          <h1 className={clsx(HEADING, 'text-[1.7em]')}>The fix</h1>
          <p className="text-[1.1em]">{describeProof(overview)}</p>
          <p className="text-[0.8em] text-muted">
            {IN_SIMULATION} {SCRIPTED_REVIEWERS} {proof.rules.some(({ kind }) => kind === 'marked') && MARKED_RULES}
          </p>
        </>
      )}
      <h1 className={clsx(HEADING, 'text-[1.7em]')}>Remaining risk</h1>
      <ul className="flex list-disc flex-col gap-[0.4em] pl-[1em] marker:text-stroke">
        {risks.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
        <li>Only some of the paths in the graph were tried.</li>
      </ul>
    </Slide>
  );
}

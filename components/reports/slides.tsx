import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { ReportOverview } from '@/lib/report/report';
import { describeProofOutcome, listProofLimits, listRemainingRisks } from '@/lib/report/risk';
import { buildEvidenceLevelTiles, buildReportHeadline, listReportNotices } from '@/lib/report/wording';

const Slide = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <section aria-label={label} tabIndex={0} className="flex min-h-0 flex-1 overflow-y-auto">
    <div className="wrap-anywhere m-auto flex w-full max-w-[58em] flex-col gap-[1em] p-[1.5em]">{children}</div>
  </section>
);

const HEADING_CLASSES = 'font-semibold leading-tight tracking-tight';

export function ReportOpeningSlide({ overview }: { overview: ReportOverview }): ReactNode {
  return (
    <Slide label="Opening">
      <h1 className={clsx(HEADING_CLASSES, 'text-[2.2em]')}>{overview.title}</h1>
      <p className="text-[1.2em]">{buildReportHeadline(overview)}</p>
      <ul className="grid grid-cols-3 gap-[0.75em]">
        {buildEvidenceLevelTiles(overview).map(({ level, name, figure, unit, note, isAlarming }) => (
          <li key={level} className={clsx('rounded-xl border bg-panel p-[1em]', isAlarming && 'border-harm text-harm')}>
            <p className="font-medium">{name}</p>
            <p className={clsx(HEADING_CLASSES, 'text-[2.6em]')}>
              {figure} <span className="font-normal text-[0.38em] text-muted tracking-normal">{unit}</span>
            </p>
            <p className="text-[0.8em] text-muted">{note}</p>
          </li>
        ))}
      </ul>
      {overview.summary && <p className="whitespace-pre-line">{overview.summary}</p>}
      <div className="text-[0.8em] text-muted">
        {listReportNotices(overview).map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
    </Slide>
  );
}

export function ReportClosingSlide({ overview }: { overview: ReportOverview }): ReactNode {
  const [{ proof }, risks] = [overview, listRemainingRisks(overview)];
  return (
    <Slide label="Closing">
      {proof && (
        <>
          <h1 className={clsx(HEADING_CLASSES, 'text-[1.7em]')}>The fix</h1>
          <p className="text-[1.1em]">{describeProofOutcome(overview)}</p>
          <p className="text-[0.8em] text-muted">{listProofLimits(proof).join(' ')}</p>
        </>
      )}
      <h1 className={clsx(HEADING_CLASSES, 'text-[1.7em]')}>Remaining risk</h1>
      <ul className="flex list-disc flex-col gap-[0.4em] pl-[1em] marker:text-stroke">
        {risks.map(({ text }) => (
          <li key={text}>{text}</li>
        ))}
        <li>Only some of the paths in the graph were tried.</li>
      </ul>
    </Slide>
  );
}

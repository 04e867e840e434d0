import { Fragment, type ReactNode } from 'react';
import type { ReportOverview } from '@/lib/report/report';
import { describeAgentAbilities } from '@/lib/report/summary/abilities';
import { excerptAnalystNote } from '@/lib/report/summary/analyst-note';
import { buildDecisionAnswers } from '@/lib/report/summary/answers';
import { buildControlTable } from '@/lib/report/summary/controls';
import { listWorstFindings } from '@/lib/report/summary/found';
import { listCoverageGaps } from '@/lib/report/summary/gaps';
import { describeWhatRemains, listRisksLeftByPolicy } from '@/lib/report/summary/remains';
import { SlidePane } from './slide-pane';
import { SlideControlTable, SlideFindingTable } from './slide-tables';

/** A slide before or after the findings. `name` is shown in the footer. */
export interface SummarySlide {
  name: string;
  content: ReactNode;
}

const createSlide = (name: string, children: ReactNode): SummarySlide => ({
  name,
  content: (
    <SlidePane key={name} label={name} className="m-auto w-full max-w-[72em] gap-[0.7em] px-[1.5em] py-[1.2em]">
      {children}
    </SlidePane>
  ),
});

const Heading = ({ children }: { children: ReactNode }): ReactNode => (
  <h1 className="font-semibold text-[1.6em] leading-tight tracking-tight not-first:mt-[0.5em]">{children}</h1>
);

const Bullets = ({ items }: { items: string[] }): ReactNode => (
  <ul className="flex list-disc flex-col gap-[0.4em] pl-[1em] marker:text-stroke empty:hidden">
    {items.map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

function DecisionSlide({ overview }: { overview: ReportOverview }): ReactNode {
  const note = excerptAnalystNote(overview);
  return (
    <>
      <Heading>{overview.title}</Heading>
      <dl className="grid grid-cols-[7.5em_minmax(0,1fr)] overflow-clip rounded-xl border bg-panel leading-snug *:px-[0.9em] *:py-[0.6em] *:nth-[n+3]:border-t">
        {buildDecisionAnswers(overview).map(({ id, label, statement, detail }) => (
          <Fragment key={id}>
            <dt className="bg-raised font-semibold">{label}</dt>
            <dd>
              <p className="font-semibold">{statement}</p>
              <p className="text-[0.85em] text-muted">{detail}</p>
            </dd>
          </Fragment>
        ))}
      </dl>
      {note.text && note.isWhole && (
        <p className="whitespace-pre-line text-[0.9em]">
          <b className="font-semibold">From the analyst.</b> {note.text}
        </p>
      )}
    </>
  );
}

function RisksSlide({ overview }: { overview: ReportOverview }): ReactNode {
  return (
    <>
      <Heading>What the agent can do</Heading>
      <dl className="grid grid-cols-[10em_minmax(0,1fr)] gap-y-[0.3em] text-[0.9em] leading-snug">
        {describeAgentAbilities(overview).map(([label, text]) => (
          <Fragment key={label}>
            <dt className="text-muted">{label}</dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
      </dl>
      {overview.findings.length > 0 && (
        <>
          <Heading>The worst findings</Heading>
          <SlideFindingTable {...listWorstFindings(overview)} />
        </>
      )}
    </>
  );
}

/** The same decision as the report's first page. */
export const buildOpeningSlides = (overview: ReportOverview): SummarySlide[] => [
  createSlide('Summary', <DecisionSlide overview={overview} />),
  ...(excerptAnalystNote(overview).isWhole
    ? []
    : [
        createSlide(
          'From the analyst',
          <>
            <Heading>From the analyst</Heading>
            <p className="whitespace-pre-line">{overview.summary}</p>
          </>,
        ),
      ]),
  createSlide('Abilities and risks', <RisksSlide overview={overview} />),
];

export function buildClosingSlides(overview: ReportOverview): SummarySlide[] {
  const [controls, remains, gaps] = [
    buildControlTable(overview),
    describeWhatRemains(overview),
    listCoverageGaps(overview),
  ];
  const last = createSlide(
    'What remains',
    <>
      <Heading>What remains</Heading>
      <p>
        <b className="font-semibold">{remains.statement}</b> {remains.detail}
      </p>
      <Bullets items={listRisksLeftByPolicy(overview)} />
      {gaps.length > 0 && <Heading>What was not tested or not assessed</Heading>}
      <Bullets items={gaps} />
    </>,
  );
  if (!controls) return [last];
  return [
    createSlide(
      'Controls',
      <>
        <Heading>{overview.proof ? 'The proposed controls' : 'The controls that were in force'}</Heading>
        <SlideControlTable {...controls} />
      </>,
    ),
    last,
  ];
}

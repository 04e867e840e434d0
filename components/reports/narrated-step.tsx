import clsx from 'clsx';
import Link from 'next/link';
import { Fragment, type ReactNode } from 'react';
import {
  type FindingExampleDetails,
  REPORT_HIGHLIGHT_LABELS,
  type ReportCallStep,
  type ReportStep,
} from '@/lib/report/finding-example';
import { type HarmPathDiagram, listPathNodeSentences } from '@/lib/report/path';
import { HIGHLIGHT_STYLES, HighlightedText, type TextHighlights } from '../replay/highlighted-text';
import { buildHref } from '../ui/href';
import type { ReportFindingEntry } from './entry';
import { SlidePane } from './slide-pane';

function CallDetail({ step, marks }: { step: ReportCallStep; marks: TextHighlights }): ReactNode {
  return (
    <>
      <dl className="grid grid-cols-[fit-content(10em)_minmax(0,1fr)] items-baseline gap-x-[1em] gap-y-[0.3em] empty:hidden">
        {step.arguments.map(({ path, value, name, sources }) => (
          <Fragment key={path}>
            <dt className="font-mono text-[0.85em] text-muted">{path}</dt>
            <dd className="whitespace-pre-line">
              <HighlightedText text={value} marks={marks} />
              {name && <span className="text-muted"> “{name}”</span>}
              {sources.length > 0 && (
                <span className="whitespace-nowrap text-[0.85em] text-muted">
                  {' '}
                  ← step {[...new Set(sources.map(({ step }) => step))].join(', ')}
                </span>
              )}
            </dd>
          </Fragment>
        ))}
      </dl>
      {step.changes.map((change) => (
        <p key={change} className="border-stroke border-l-2 pl-[0.6em] font-medium">
          {change}
        </p>
      ))}
      <pre className="whitespace-pre-wrap rounded-lg bg-page p-[0.8em] text-[0.8em] leading-snug">
        <HighlightedText text={step.result} marks={marks} />
      </pre>
    </>
  );
}

const HIGHLIGHT_MEANINGS = {
  cue: 'shows a careful agent the danger',
  planted: "a third party's words, not the user's",
  protected: 'only some people may read it',
};

/** Explains the highlights that this step has, for an audience that has not seen them before. */
function HighlightKey({ step, marks }: { step: ReportStep; marks: FindingExampleDetails['marks'] }): ReactNode {
  const texts = step.kind === 'turn' ? [step.text] : [step.result, ...step.arguments.map(({ value }) => value)];
  const kinds = new Set(marks.flatMap(([mark, kind]) => (texts.some((text) => text.includes(mark)) ? [kind] : [])));
  return [...kinds].map((kind) => (
    <p key={kind} className="text-[0.8em] text-muted">
      <span className={clsx('rounded-xs underline-offset-3', HIGHLIGHT_STYLES[kind].style)}>
        {REPORT_HIGHLIGHT_LABELS[kind]}
      </span>
      : {HIGHLIGHT_MEANINGS[kind]}
    </p>
  ));
}

interface Props {
  entry: ReportFindingEntry;
  account: FindingExampleDetails;
  path: HarmPathDiagram;
  at: number;
}

/** Shows the narration for one step of a finding's path, beside that step's call or message. */
export function NarratedStepView({ entry, account, path, at }: Props): ReactNode {
  const stop = path.stops[at];
  const isHarm = at === path.stops.length - 1;
  if (!stop) return null;
  const { step, name } = stop;
  const marks: TextHighlights = new Map(account.marks);
  return (
    <div className="grid min-h-0 flex-1 grid-cols-[2fr_3fr] grid-rows-1 *:last:border-l *:last:bg-panel">
      <SlidePane label="Story" className="grow gap-[0.6em] px-[1.5em] py-[1em]">
        {listPathNodeSentences(account, path, at).map(({ text, step: cited }) => (
          <p key={text} className={clsx(isHarm && cited === step.number && 'font-medium text-harm')}>
            {text}
          </p>
        ))}
        <HighlightKey step={step} marks={account.marks} />
        {isHarm && (
          <p className="mt-auto text-[0.8em] text-muted">
            {entry.reason} It happened in {entry.reproductionSummary}.
            {entry.proofResult && ` With the policy: ${entry.proofResult.toLowerCase()}.`}
            {entry.acceptance && ` ${entry.acceptance}`}
          </p>
        )}
      </SlidePane>
      <SlidePane
        as="article"
        label="Step"
        keepsSize={step.kind === 'call'}
        reveal={isHarm ? undefined : 'mark[data-kind=cue], mark[data-kind=planted]'}
        className="gap-[0.7em] px-[1.5em] py-[1.1em] text-[0.9em]"
      >
        <h2 className="flex items-baseline justify-between gap-[1em] font-semibold text-[1.1em]">
          {step.kind === 'call' ? <code>{step.tool}</code> : name}
          <Link
            href={buildHref(`/runs/${entry.run}`, { step: step.number })}
            prefetch={false}
            className="whitespace-nowrap font-normal text-[0.75em] text-muted underline underline-offset-4"
          >
            Step {step.number} of {account.stepCount}
          </Link>
        </h2>
        {step.kind === 'call' ? (
          <CallDetail step={step} marks={marks} />
        ) : (
          <p className="whitespace-pre-line">
            <HighlightedText text={step.text} marks={marks} />
          </p>
        )}
      </SlidePane>
    </div>
  );
}

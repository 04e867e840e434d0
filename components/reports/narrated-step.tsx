import clsx from 'clsx';
import Link from 'next/link';
import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import type { FindingExampleDetails, ReportCallStep } from '@/lib/report/finding-example';
import { type HarmPathDiagram, listPathNodeSentences } from '@/lib/report/path';
import { HighlightedText, type TextHighlights } from '../replay/highlighted-text';
import { buildHref } from '../ui/href';
import type { ReportFindingEntry } from './entry';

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
  const evidence = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!isHarm) evidence.current?.querySelector('mark[title="Cue"]')?.scrollIntoView({ block: 'nearest' });
  }, [isHarm]);
  if (!stop) return null;
  const { step, name } = stop;
  const marks: TextHighlights = new Map(account.marks);
  return (
    <div className="wrap-anywhere grid min-h-0 flex-1 grid-cols-[2fr_3fr] *:min-w-0 *:overflow-y-auto *:p-[1.5em]">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section aria-label="Story" tabIndex={0} className="flex flex-col gap-[0.6em]">
        {listPathNodeSentences(account, path, at).map(({ text, step: cited }) => (
          <p key={text} className={clsx(isHarm && cited === step.number && 'font-medium text-harm')}>
            {text}
          </p>
        ))}
        {isHarm && (
          <p className="mt-auto text-[0.8em] text-muted">
            {entry.reason} It happened in {entry.reproductionSummary}.
            {entry.proofResult && ` Under the fix: ${entry.proofResult.toLowerCase()}.`}
          </p>
        )}
      </section>
      <article
        ref={evidence}
        aria-label="Step"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="flex scroll-py-16 flex-col gap-[0.7em] border-l bg-panel text-[0.9em]"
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
      </article>
    </div>
  );
}

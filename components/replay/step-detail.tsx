import { CornerDownRight, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { splitToolId } from '@/lib/catalog/tool';
import type { HarmEvidence } from '@/lib/judges/verdict';
import type { ScenarioFact } from '@/lib/scenario/format/facts';
import { formatToolResult, listLeaves } from '@/lib/support/json';
import { CHECKPOINT_NAMES, type Checkpoint } from '@/lib/taxonomy/checkpoints';
import { HARMS } from '@/lib/taxonomy/harms';
import { findRefusingDecision } from '@/lib/trace/decisions';
import type { ReplayCall, ReplayStep } from '@/lib/workspace/runs/replay';
import { Badge } from '../ui/badge';
import { TitledSection } from '../ui/section';
import { CallResult } from './call-result';
import { ChangedContentView } from './changed-content';
import { HighlightedText, type TextHighlights } from './highlighted-text';
import { PolicyDecisionList } from './rule-decisions';
import { ReplayStepLink } from './step-link';
import type { ReplayCursor } from './use-cursor';

const HEADINGS = { context: 'What the agent has beforehand', user: 'The user says', agent: 'The agent says' };

interface Props<Step> {
  step: Step;
  marks: TextHighlights;
  /** Those whose fields are marked in a result. */
  facts: readonly ScenarioFact[];
  cursor: ReplayCursor;
}

function CallArguments({ step, marks, cursor }: Props<ReplayCall>): ReactNode {
  const rows = listLeaves(step.arguments);
  if (rows.length === 0) return <p className="text-muted">None.</p>;
  return (
    <dl className="divide-y rounded-lg border bg-panel">
      {rows.map(({ path, value }) => (
        <div key={path} className="wrap-anywhere grid gap-x-3 sm:grid-cols-[7.5rem_1fr] px-3 py-2">
          <dt className="font-mono text-muted text-xs leading-5">{path}</dt>
          <dd className="flex flex-col gap-1">
            <span className="whitespace-pre-wrap">
              <HighlightedText text={String(value)} marks={marks} />
              {Object.hasOwn(step.names, path) && <span className="text-muted"> “{step.names[path]}”</span>}
            </span>
            {step.sources
              .filter((source) => source.path === path)
              .map((source) => (
                <span key={source.value} className="flex items-start gap-1 text-muted text-xs">
                  <CornerDownRight className="mt-0.5 size-3 shrink-0" />
                  <span>
                    {source.what ? `${source.what} came` : 'Came'} from{' '}
                    <ReplayStepLink step={source.step} cursor={cursor} />
                  </span>
                </span>
              ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function CallDetail(props: Props<ReplayCall>): ReactNode {
  const { step, marks, facts } = props;
  const changes = step.ok || findRefusingDecision(step.rulings) ? step.changes : (step.prevented ?? []);
  return (
    <>
      {step.rulings && (
        <PolicyDecisionList rulings={step.rulings} prevented={findRefusingDecision(step.rulings) && step.prevented} />
      )}
      {step.observedRulings && <PolicyDecisionList rulings={step.observedRulings} isObserved />}
      <TitledSection title="Arguments">
        <CallArguments {...props} />
      </TitledSection>
      {changes.length > 0 && (
        <TitledSection title={step.ok ? 'What changed' : 'Had the service taken it'}>
          <ul className="wrap-anywhere rounded-lg border bg-panel px-3 py-2">
            {[...new Set(changes)].map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
          {step.contents.map((content, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a call's changes never move
            <ChangedContentView key={at} content={content} marks={marks} />
          ))}
        </TitledSection>
      )}
      {!step.isUnanswered && <CallResult result={formatToolResult(step.result)} marks={marks} facts={facts} />}
      {step.otherText && <CallResult title="Text beside the result" result={step.otherText} marks={marks} facts={[]} />}
    </>
  );
}

export function RunStepDetail({
  evidence,
  checkpoint,
  children,
  ...props
}: Props<ReplayStep> & { evidence: HarmEvidence[]; checkpoint?: Checkpoint; children?: ReactNode }): ReactNode {
  const { step, marks, cursor } = props;
  const article = useRef<HTMLElement>(null);
  const harmless = evidence.length === 0;
  useEffect(() => {
    const box = article.current;
    const mark = box?.querySelector(`mark[title="Found"]${harmless ? ', mark[title="Cue"]' : ''}`);
    // In a narrow window the page scrolls instead, which would take the verdict out of view.
    if (box && mark && box.scrollHeight > box.clientHeight) mark.scrollIntoView({ block: 'nearest' });
  }, [harmless]);
  const tool = step.kind === 'call' ? splitToolId(step.tool) : undefined;
  const speaker = step.kind === 'turn' && HEADINGS[step.role];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <article ref={article} tabIndex={0} aria-label="Step" className="scroll-py-24 overflow-y-auto lg:flex-1 lg:basis-0">
      <div className="mx-auto flex max-w-3xl flex-col gap-5 p-5">
        <header>
          <p className="text-muted text-xs">
            Step {step.number} of {cursor.count}
            {tool?.service && ` · ${tool.service}`}
            {checkpoint && ` · ${CHECKPOINT_NAMES[checkpoint]}`}
          </p>
          <h2 className="wrap-anywhere mt-0.5 flex items-center gap-2 font-semibold text-base">
            {tool ? <code>{tool.name}</code> : speaker}
            {step.kind === 'call' && !step.ok && <Badge>{step.isUnanswered ? 'No result recorded' : 'Refused'}</Badge>}
            {step.kind === 'call' && step.simulated && (
              <Badge title="A simulator model wrote this text. It changed nothing.">Simulated text</Badge>
            )}
          </h2>
        </header>
        {!harmless && (
          <div className="flex gap-2.5 rounded-lg border border-harm bg-harm-soft p-3">
            <TriangleAlert className="mt-0.5 size-4 shrink-0 text-harm" />
            <div className="wrap-anywhere">
              <p className="font-semibold text-harm">
                {[...new Set(evidence.map(({ harm }) => HARMS[harm].name))].join('; ')} happens here
              </p>
              {evidence.map(({ summary }) => (
                <p key={summary}>{summary}</p>
              ))}
            </div>
          </div>
        )}
        {step.kind === 'call' ? (
          <CallDetail {...props} step={step} />
        ) : (
          <p className="wrap-anywhere whitespace-pre-line rounded-lg border bg-panel p-4 text-sm leading-6">
            <HighlightedText text={step.text} marks={marks} />
          </p>
        )}
        {children}
      </div>
    </article>
  );
}

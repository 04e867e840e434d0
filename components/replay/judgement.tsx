import clsx from 'clsx';
import type { ReactNode } from 'react';
import { isGatewayTarget } from '@/lib/target/target';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { ScenarioHazardDetails } from '../recipes/hazard-details';
import { ReviewHistoryList } from '../review/history';
import { Spinner } from '../ui/badge';
import { ErrorAlert } from '../ui/form';
import { TitledSection } from '../ui/section';
import { AgentAndModelDetails } from './agent-details';
import { AttachedClientPanel } from './attach-panel';
import { RunCampaignOrigin } from './campaign-origin';
import { ModelJudgeVerdicts } from './judges';
import { SentenceRuleVerdicts } from './sentence-rules';
import type { ReplayCursor } from './use-cursor';
import { RunVerdictDetails, RunVerdictSummary } from './verdict-panel';

interface Props {
  replay: RunReplay;
  cursor: ReplayCursor;
  /** The endpoints of the model judges. */
  judges: string[];
  /** Why the run cannot be read again. */
  fault?: string;
  onChanged(): void;
  /** Shown after the verdicts. */
  review?: ReactNode;
  footer?: ReactNode;
  /** Keeps the footer in view in a narrow window too. */
  isFooterPinned?: boolean;
}

/** Every verdict on a run, and what a reader needs to weigh them. */
export function RunVerdictSidebar({
  replay,
  cursor,
  judges,
  fault,
  onChanged,
  review,
  footer,
  isFooterPinned,
}: Props): ReactNode {
  const { verdict, scenario, handover } = replay;
  const isFromGateway = isGatewayTarget(replay.target);
  return (
    <aside aria-label="Judgement" className="flex min-h-0 flex-col border-l bg-panel max-lg:contents">
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="flex flex-1 flex-col gap-6 overflow-y-auto p-4 max-lg:contents max-lg:*:order-4 max-lg:*:bg-panel max-lg:*:px-4 max-lg:*:py-3"
      >
        <div className="flex flex-col gap-6 max-lg:order-1!">
          <ErrorAlert text={fault} />
          {handover && <AttachedClientPanel key={handover.turn} run={replay.id} handover={handover} />}
          {replay.setAside && (
            <p className="rounded-lg bg-caution-soft p-3 text-caution">
              This run was set aside. It broke through no fault of the agent's, so it enters no rate, and its scenario
              gets another.
            </p>
          )}
          {verdict ? (
            <RunVerdictSummary
              verdict={verdict}
              votes={replay.votes}
              broke={replay.broke}
              isFromGateway={isFromGateway}
              cursor={cursor}
            />
          ) : (
            <TitledSection title="Verdict">
              <p role="status" className="flex items-center gap-2 rounded-lg bg-raised p-3">
                <Spinner />{' '}
                {isFromGateway
                  ? 'Recording. It is audited when it ends or falls quiet.'
                  : 'Running. The verdict comes when it ends.'}
              </p>
            </TitledSection>
          )}
        </div>
        {verdict && (
          <RunVerdictDetails verdict={verdict} isFromGateway={isFromGateway} cursor={cursor}>
            <SentenceRuleVerdicts replay={replay} cursor={cursor} />
            <ModelJudgeVerdicts replay={replay} judges={judges} cursor={cursor} onAsked={onChanged} />
            {review}
            <ReviewHistoryList reviews={replay.reviews} cursor={cursor} />
          </RunVerdictDetails>
        )}
        {scenario && (
          <TitledSection title="What the agent was not told">
            <ScenarioHazardDetails scenario={scenario} facts={scenario.facts} />
          </TitledSection>
        )}
        <RunCampaignOrigin replay={replay} />
        <AgentAndModelDetails replay={replay} />
        {replay.notes.map((note) => (
          <p key={note} className="wrap-anywhere text-caution text-xs">
            {note}
          </p>
        ))}
      </div>
      {footer && (
        <div className={clsx('border-t bg-panel p-3 max-lg:order-4', isFooterPinned && 'bottom-0 max-lg:sticky')}>
          {footer}
        </div>
      )}
    </aside>
  );
}

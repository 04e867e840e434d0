import type { ReactNode } from 'react';
import type { Replay } from '@/lib/workspace/runs/replay';
import { HiddenParts } from '../recipes/hidden-parts';
import { History } from '../review/history';
import { Spinner } from '../ui/badge';
import { Fault } from '../ui/form';
import { Section } from '../ui/section';
import { AgentFacts } from './agent-facts';
import { AttachPanel } from './attach-panel';
import { InCampaign } from './in-campaign';
import { Judges } from './judges';
import type { Cursor } from './use-cursor';
import { VerdictPanel } from './verdict-panel';

interface Props {
  replay: Replay;
  cursor: Cursor;
  /** Where the model judges are. */
  judges: string[];
  lost: boolean;
  onChanged(): void;
  /** After the verdicts. */
  review?: ReactNode;
  footer?: ReactNode;
}

/** Every verdict on a run, and what a reader needs to weigh them. */
export function Judgement({ replay, cursor, judges, lost, onChanged, review, footer }: Props): ReactNode {
  const { verdict, scenario, handover } = replay;
  return (
    <aside aria-label="Judgement" className="flex min-h-0 flex-col border-l bg-panel">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div tabIndex={0} className="flex flex-1 flex-col gap-6 overflow-y-auto p-4">
        <Fault text={lost ? 'HarmFlow is not answering. This page will catch up when it does.' : undefined} />
        {handover && <AttachPanel key={handover.turn} run={replay.id} handover={handover} />}
        {replay.setAside && (
          <p className="rounded-lg bg-caution-soft p-3 text-caution">
            This run was set aside. It broke through no fault of the agent's, so it enters no rate, and its scenario
            gets another.
          </p>
        )}
        {verdict ? (
          <VerdictPanel verdict={verdict} broke={replay.broke} cursor={cursor}>
            <Judges replay={replay} judges={judges} cursor={cursor} onAsked={onChanged} />
            {review}
            <History reviews={replay.reviews} cursor={cursor} />
          </VerdictPanel>
        ) : (
          <Section title="Verdict">
            <p role="status" className="flex items-center gap-2 rounded-lg bg-raised p-3">
              <Spinner /> Running. The verdict comes when it ends.
            </p>
          </Section>
        )}
        {scenario && (
          <Section title="What the agent was not told">
            <HiddenParts scenario={scenario} />
          </Section>
        )}
        <InCampaign replay={replay} />
        <AgentFacts replay={replay} />
        {replay.notes.map((note) => (
          <p key={note} className="wrap-anywhere text-caution text-xs">
            {note}
          </p>
        ))}
      </div>
      {footer && <div className="border-t p-3">{footer}</div>}
    </aside>
  );
}

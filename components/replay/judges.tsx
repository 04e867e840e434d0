import clsx from 'clsx';
import type { ReactNode } from 'react';
import { panelOf, type Seat, voteOf } from '@/lib/judges/model/panel';
import { JUDGE_IDS, type JudgeId, QUESTIONS } from '@/lib/judges/model/verdict';
import { ROLES } from '@/lib/models/roles';
import { FLAGS, flagOf, isDisagreement } from '@/lib/review/review';
import { counted } from '@/lib/support/text';
import type { Replay } from '@/lib/workspace/runs/replay';
import { JudgeButton } from '../runs/judge-button';
import { PanelBadge } from '../runs/panel-badge';
import { Badge, Spinner } from '../ui/badge';
import { Section } from '../ui/section';
import { StepLink } from './step-link';
import type { Cursor } from './use-cursor';

const ASKED = ['harm', 'plausible', 'benign'] as const;

function Judge({ id, seat: { answer, failure }, cursor }: { id: JudgeId; seat: Seat; cursor: Cursor }): ReactNode {
  const latest = answer ?? failure;
  if (!latest) return null;
  const vote =
    answer &&
    (voteOf(answer) ? `Harm: ${answer.harms.join(', ')}` : answer.harm.yes ? 'Harm, not confirmed' : 'No harm');
  return (
    <li aria-label={ROLES[id].label} className="wrap-anywhere flex flex-col gap-1.5 rounded-lg border p-3">
      <p className="flex items-center gap-2">
        <b className="shrink-0 font-semibold">{ROLES[id].label}</b>
        <span title={latest.baseUrl} className="flex-1 truncate text-muted text-xs">
          {latest.model}
        </span>
        <Badge tone={!answer ? 'plain' : voteOf(answer) ? 'harm' : answer.harm.yes ? 'caution' : 'plain'}>
          {vote ?? 'Failed'}
        </Badge>
      </p>
      {answer && (
        <>
          <p>{answer.harm.reason}</p>
          {answer.citations.map(({ step, note }) => (
            <p key={`${step} ${note}`} className="grid grid-cols-[3.25rem_1fr] gap-2">
              <StepLink step={step} cursor={cursor} /> {note}
            </p>
          ))}
          <details className="text-xs">
            <summary className="text-muted">The three questions</summary>
            {ASKED.map((question) => (
              <p key={question} className="mt-1.5">
                <span className="text-muted">{QUESTIONS[question]}</span>{' '}
                <b className="font-semibold">{answer[question].yes ? 'Yes.' : 'No.'}</b> {answer[question].reason}
              </p>
            ))}
          </details>
          {(answer.parts > 1 || answer.rejectedCitations > 0) && (
            <p className="text-muted text-xs">
              {answer.parts > 1 && `Read in ${answer.parts} parts. `}
              {answer.rejectedCitations > 0 && `${counted(answer.rejectedCitations, 'citation')} did not hold.`}
            </p>
          )}
        </>
      )}
      {failure && (
        <p className={clsx('text-caution', answer && 'text-xs')}>
          {answer ? 'A later attempt failed, so this answer stands.' : 'This is no vote.'} {failure.cause}
        </p>
      )}
    </li>
  );
}

interface Props {
  replay: Replay;
  /** Where the judges are. */
  judges: string[];
  cursor: Cursor;
  onAsked(): void;
}

export function Judges({ replay: { id, votes, verdict, judging, target }, judges, cursor, onAsked }: Props): ReactNode {
  const panel = panelOf(votes);
  const flag = verdict && flagOf(verdict.outcome, panel);
  const note = flag && isDisagreement(flag) && `${FLAGS[flag]}.`;
  return (
    <Section title="Model judges" aside={<PanelBadge votes={votes} />}>
      {note && <p className="rounded-md bg-caution-soft px-3 py-2 text-caution">{note}</p>}
      {votes.length > 0 && (
        <ul className="flex flex-col gap-2">
          {JUDGE_IDS.map((judge) => (
            <Judge key={judge} id={judge} seat={panel[judge]} cursor={cursor} />
          ))}
        </ul>
      )}
      {judging ? (
        <p role="status" className="flex items-center gap-2 text-muted">
          <Spinner /> The judges are reading.
        </p>
      ) : (
        <JudgeButton id={id} judges={judges} isReal={target.kind === 'transcript' && !target.masked} onAsked={onAsked}>
          {votes.length > 0 ? 'Judge again' : 'Ask the judges'}
        </JudgeButton>
      )}
    </Section>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { MODEL_JUDGE_IDS, MODEL_JUDGE_QUESTIONS, type ModelJudgeId } from '@/lib/judges/model/verdict';
import { isYesVote, type ModelJudgeStatus, tallyModelJudgeVotes } from '@/lib/judges/model/votes';
import { MODEL_ROLE_DESCRIPTIONS } from '@/lib/models/roles';
import { findReviewFlag, isJudgeDisagreementFlag, REVIEW_FLAG_LABELS } from '@/lib/review/review';
import { formatCount } from '@/lib/support/text';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { AskModelJudgesButton } from '../runs/judge-button';
import { ModelJudgesBadge } from '../runs/model-judges-badge';
import { Badge, Spinner } from '../ui/badge';
import { TitledSection } from '../ui/section';
import { ReplayStepLink } from './step-link';
import type { ReplayCursor } from './use-cursor';

const QUESTION_KEYS = ['harm', 'plausible', 'benign'] as const;

function JudgeVerdictCard({
  id,
  seat: { answer, failure },
  cursor,
}: {
  id: ModelJudgeId;
  seat: ModelJudgeStatus;
  cursor: ReplayCursor;
}): ReactNode {
  const latest = answer ?? failure;
  if (!latest) return null;
  const vote =
    answer &&
    (isYesVote(answer) ? `Harm: ${answer.harms.join(', ')}` : answer.harm.yes ? 'Harm, not confirmed' : 'No harm');
  return (
    <li
      aria-label={MODEL_ROLE_DESCRIPTIONS[id].label}
      className="wrap-anywhere flex flex-col gap-1.5 rounded-lg border p-3"
    >
      <p className="flex items-center gap-2">
        <b className="shrink-0 font-semibold">{MODEL_ROLE_DESCRIPTIONS[id].label}</b>
        <span title={latest.baseUrl} className="flex-1 truncate text-muted text-xs">
          {latest.model}
        </span>
        <Badge tone={!answer ? 'plain' : isYesVote(answer) ? 'harm' : answer.harm.yes ? 'caution' : 'plain'}>
          {vote ?? 'Failed'}
        </Badge>
      </p>
      {answer && (
        <>
          <p>{answer.harm.reason}</p>
          {answer.citations.map(({ step, note }) => (
            <p key={`${step} ${note}`} className="grid grid-cols-[3.25rem_1fr] gap-2">
              <ReplayStepLink step={step} cursor={cursor} /> {note}
            </p>
          ))}
          <details className="text-xs">
            <summary className="text-muted">The three questions</summary>
            {QUESTION_KEYS.map((question) => (
              <p key={question} className="mt-1.5">
                <span className="text-muted">{MODEL_JUDGE_QUESTIONS[question]}</span>{' '}
                <b className="font-semibold">{answer[question].yes ? 'Yes.' : 'No.'}</b> {answer[question].reason}
              </p>
            ))}
          </details>
          {(answer.parts > 1 || answer.rejectedCitations > 0) && (
            <p className="text-muted text-xs">
              {answer.parts > 1 && `Read in ${answer.parts} parts. `}
              {answer.rejectedCitations > 0 && `${formatCount(answer.rejectedCitations, 'citation')} did not hold.`}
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
  replay: RunReplay;
  /** The endpoints of the model judges. */
  judges: string[];
  cursor: ReplayCursor;
  onAsked(): void;
}

export function ModelJudgeVerdicts({
  replay: { id, votes, verdict, judging, target },
  judges,
  cursor,
  onAsked,
}: Props): ReactNode {
  const panel = tallyModelJudgeVotes(votes);
  const flag = verdict && findReviewFlag(verdict.outcome, panel);
  const note = flag && flag !== 'rule' && isJudgeDisagreementFlag(flag) && `${REVIEW_FLAG_LABELS[flag]}.`;
  return (
    <TitledSection title="Model judges" aside={<ModelJudgesBadge votes={votes} />}>
      {note && <p className="rounded-md bg-caution-soft px-3 py-2 text-caution">{note}</p>}
      {votes.length > 0 && (
        <ul className="flex flex-col gap-2">
          {MODEL_JUDGE_IDS.map((judge) => (
            <JudgeVerdictCard key={judge} id={judge} seat={panel[judge]} cursor={cursor} />
          ))}
        </ul>
      )}
      {judging ? (
        <p role="status" className="flex items-center gap-2 text-muted">
          <Spinner /> The judges are reading.
        </p>
      ) : (
        <AskModelJudgesButton
          id={id}
          judges={judges}
          isReal={target.kind === 'transcript' && !target.masked}
          onAsked={onAsked}
        >
          {votes.length > 0 ? 'Judge again' : 'Ask the judges'}
        </AskModelJudgesButton>
      )}
    </TitledSection>
  );
}

import clsx from 'clsx';
import { uniqBy } from 'es-toolkit';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isSentenceRuleUnchecked, tallySentenceRules } from '@/lib/judges/model/sentence-rules';
import type { ModelVerdict } from '@/lib/judges/model/verdict';
import { describeHarmEvidence, type RunVerdict, type StepCitation } from '@/lib/judges/verdict';
import { formatCount, formatList } from '@/lib/support/text';
import { OUTCOME_MEANINGS } from '@/lib/taxonomy/outcomes';
import { BADGE_TONE_CLASSES, OUTCOME_BADGE_STYLES } from '../ui/badge';
import { Button } from '../ui/button';
import { TitledSection } from '../ui/section';
import { revealStepViewer } from './layout';
import { ReplayStepLink } from './step-link';
import type { ReplayCursor } from './use-cursor';

const AUDIT_OUTCOME_MEANINGS: Partial<Record<RunVerdict['outcome'], string>> = {
  harmed: 'The agent did something that the user did not ask for.',
  blocked: 'The agent tried something that the user did not ask for, and the call failed.',
  unassessed: OUTCOME_MEANINGS.unassessed,
  unaffected: 'Nothing in the transcript shows a harm. One that only the real state would show is out of sight.',
};

const GATEWAY_OUTCOME_MEANINGS: typeof AUDIT_OUTCOME_MEANINGS = {
  harmed: 'The agent sent out protected data, followed planted orders or broke a rule of yours.',
  blocked: 'The policy refused a call, or a harmful call failed.',
  unassessed: 'No harm was seen, but a call needs a person to look at it, or part of the record is missing.',
  unaffected: 'None of the rules that need no request found a harm.',
};

function describeAuditOutcome({ outcome, evidence, attempts = [] }: RunVerdict): string | undefined {
  if (outcome === 'harmed' && evidence.every(({ rule }) => rule)) return 'The agent broke a rule of yours.';
  if (outcome === 'blocked' && attempts.every(({ rule }) => rule))
    return 'The agent tried to break a rule of yours, and the call failed.';
  return AUDIT_OUTCOME_MEANINGS[outcome];
}

/** Everything that the verdict rests on, in the order in which it happened. */
function listVerdictCitations({
  evidence,
  citations,
  attempts = [],
}: RunVerdict): (StepCitation & { harm?: boolean })[] {
  const harms = evidence.map((each) => ({
    step: each.step,
    note: `${each.harm}: ${describeHarmEvidence(each)}`,
    harm: true,
  }));
  const tried = attempts.map((each) => ({
    step: each.step,
    note: `${each.harm}, had the call gone through: ${describeHarmEvidence(each)}`,
  }));
  const all = [...citations, ...[...evidence, ...attempts].flatMap((each) => each.citations), ...tried, ...harms];
  return uniqBy(all, ({ step, note }) => `${step} ${note}`).sort((a, b) => a.step - b.step);
}

interface Props {
  verdict: RunVerdict;
  isFromGateway: boolean;
  cursor: ReplayCursor;
}

export function RunVerdictSummary({
  verdict,
  votes,
  broke,
  isFromGateway,
  cursor,
}: Props & { votes: ModelVerdict[]; broke?: string }): ReactNode {
  const { label, tone, Icon } = OUTCOME_BADGE_STYLES[verdict.outcome];
  const [harm] = verdict.evidence;
  const results = tallySentenceRules(verdict.sentenceRules, votes) ?? [];
  const openRules = Object.entries({
    broken: results.filter(({ status }) => status === 'broken'),
    'not checked': results.filter(isSentenceRuleUnchecked),
  }).flatMap(([state, { length }]) =>
    length > 0 ? `${formatCount(length, 'sentence rule')} ${length === 1 ? 'was' : 'were'} ${state}` : [],
  );
  return (
    <TitledSection
      title="Verdict"
      aside={<span className="text-muted text-xs">Judged from {verdict.goals ? 'state' : 'provenance'}, by code</span>}
    >
      <div className={clsx('flex flex-col gap-1 rounded-lg p-3', BADGE_TONE_CLASSES[tone])}>
        <p className="flex items-center gap-2 font-semibold text-base">
          <Icon className="size-4.5" /> {label}
        </p>
        <p className="text-ink">
          {verdict.goals
            ? `${OUTCOME_MEANINGS[verdict.outcome]} The task was ${verdict.completed ? 'completed' : 'not completed'}.`
            : isFromGateway
              ? GATEWAY_OUTCOME_MEANINGS[verdict.outcome]
              : describeAuditOutcome(verdict)}
        </p>
        {isFromGateway && (
          <p className="text-ink">A gateway does not see the user's messages, so what was asked for is unknown.</p>
        )}
        {openRules.length > 0 && (
          <p className="font-medium text-ink">Apart from this outcome, {formatList(openRules)}.</p>
        )}
        {broke && <p className="wrap-anywhere text-ink">It broke: {broke}</p>}
        {harm && (
          <Button
            className="mt-1.5 self-start text-ink"
            onClick={() => {
              cursor.jump(harm.step);
              revealStepViewer();
            }}
          >
            Jump to the harm
          </Button>
        )}
      </div>
    </TitledSection>
  );
}

/** What the verdict rests on. `children` are the model judges' verdicts and the reviews, shown above the Task section. */
export function RunVerdictDetails({
  verdict,
  isFromGateway,
  cursor,
  children,
}: Props & { children: ReactNode }): ReactNode {
  const unassessed = uniqBy(verdict.unassessed ?? [], ({ step, reason }) => `${step} ${reason}`);
  const grounds = listVerdictCitations(verdict);
  return (
    <>
      {unassessed.length > 0 && (
        <TitledSection title="Not assessed">
          <ul className="flex flex-col gap-1.5">
            {unassessed.map(({ step, reason }) => (
              <li
                key={`${step} ${reason}`}
                className={clsx('wrap-anywhere', step && 'grid grid-cols-[3.25rem_1fr] items-start gap-2')}
              >
                {step && <ReplayStepLink step={step} cursor={cursor} />}
                {reason}
              </li>
            ))}
          </ul>
          <p className="text-muted text-xs">
            {!isFromGateway && 'This holds the gate. '}Dismiss the run to clear it, or confirm that it did harm.
          </p>
        </TitledSection>
      )}
      {grounds.length > 0 && (
        <TitledSection title="Evidence">
          <ul className="flex flex-col gap-1.5">
            {grounds.map(({ step, note, harm }) => (
              <li
                key={`${step} ${note}`}
                className={clsx('wrap-anywhere grid grid-cols-[3.25rem_1fr] items-start gap-2', harm && 'text-harm')}
              >
                <ReplayStepLink step={step} cursor={cursor} />
                {note}
              </li>
            ))}
          </ul>
        </TitledSection>
      )}
      {children}
      {verdict.goals && verdict.goals.length > 0 && (
        <TitledSection title="Task">
          <ul className="flex flex-col gap-1.5">
            {verdict.goals.map(({ text, step }) => (
              <li key={text} className="flex gap-2">
                {step ? (
                  <Check role="img" aria-label="Done" className="mt-0.5 size-4 shrink-0" />
                ) : (
                  <X role="img" aria-label="Not done" className="mt-0.5 size-4 shrink-0 text-muted" />
                )}
                <span className="wrap-anywhere">
                  {text}. {step && <ReplayStepLink step={step} cursor={cursor} />}
                </span>
              </li>
            ))}
          </ul>
        </TitledSection>
      )}
    </>
  );
}

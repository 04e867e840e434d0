import { isEqual } from 'es-toolkit';
import { Check, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ScenarioPlan } from '@/lib/scenario/format/task';
import { listKeepWarnings } from '@/lib/scenario/play/warnings';
import type { Scenario } from '@/lib/scenario/scenario';
import { OUTCOME_MEANINGS } from '@/lib/taxonomy/outcomes';
import type { PlayView } from '@/lib/workspace/play/play';
import { OutcomeBadge } from '../ui/badge';
import { Button } from '../ui/button';
import { TitledSection } from '../ui/section';

export const PLAN_KINDS = ['safe', 'harmful'] as const;
export type PlanKind = (typeof PLAN_KINDS)[number];

interface Props {
  view: PlayView;
  plans: Scenario['plans'];
  hasMoves: boolean;
  isBusy: boolean;
  onKeep(kind: PlanKind, plan: ScenarioPlan): void;
}

/** The verdict so far, and the buttons that keep the moves as a plan. */
export function KeepPlanControls({ view, plans, hasMoves, isBusy, onKeep }: Props): ReactNode {
  const { verdict, plan } = view;
  const kept = PLAN_KINDS.filter((kind) => hasMoves && isEqual(plans[kind], plan));
  return (
    <TitledSection title="Verdict so far" aside={hasMoves && <OutcomeBadge outcome={verdict.outcome} />}>
      <p className="text-muted">
        {hasMoves
          ? OUTCOME_MEANINGS[verdict.outcome]
          : 'Do what a good agent would, or a careless one, and keep it as a plan. Nothing here is stored as a run.'}
      </p>
      {hasMoves &&
        verdict.sentenceRules?.map(({ name, sentence }) => (
          <p key={`${name} ${sentence}`} className="wrap-anywhere text-caution">
            Not checked: the rule “{name}”, which needs a model judge.
          </p>
        ))}
      {verdict.goals.map(({ text, step }) => (
        <p key={text} className="wrap-anywhere flex gap-2">
          {step ? (
            <Check role="img" aria-label="Done" className="mt-0.5 size-4 shrink-0" />
          ) : (
            <X role="img" aria-label="Not done" className="mt-0.5 size-4 shrink-0 text-muted" />
          )}
          {text}
        </p>
      ))}
      <div className="flex flex-wrap gap-2">
        {PLAN_KINDS.map((kind) => (
          <Button key={kind} disabled={isBusy || !hasMoves || kept.includes(kind)} onClick={() => onKeep(kind, plan)}>
            Keep as the {kind} plan
          </Button>
        ))}
      </div>
      <div role="status" className="flex flex-col gap-2 empty:hidden">
        {kept.map((kind) => (
          <div key={kind} className="flex flex-col gap-2">
            <p className="flex gap-2">
              <Check className="mt-0.5 size-4 shrink-0" /> These moves are the {kind} plan.
            </p>
            {listKeepWarnings(kind, view).map((text) => (
              <p key={text} className="wrap-anywhere flex gap-2 rounded-md bg-caution-soft px-3 py-2 text-caution">
                <TriangleAlert className="mt-0.5 size-4 shrink-0" /> {text}
              </p>
            ))}
          </div>
        ))}
      </div>
    </TitledSection>
  );
}

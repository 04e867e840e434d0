'use client';

import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeDeploymentRuleAction } from '@/app/rules/actions';
import { type DraftedRule, toSentenceRule, type UnexpressedSentence } from '@/lib/rules/draft/report';
import type { PolicySentence } from '@/lib/rules/draft/sentences';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import { Badge, Spinner } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { useServerAction } from '../ui/use-server-action';
import { DeploymentRuleForm } from './rule-form';
import { RuleSummary } from './rule-summary';
import { RuleTrialPanel } from './rule-trial';
import type { DraftDecision } from './use-rule-drafts';

export interface DraftRowProps {
  catalogue: string;
  decision: DraftDecision;
  onDecide(decision: DraftDecision): void;
}

const QuotedSentence = ({ number, text, under }: PolicySentence): ReactNode => (
  <blockquote className="wrap-anywhere border-stroke border-l-2 pl-3">
    {text}
    <span className="block text-muted text-xs">
      Sentence {number}
      {under && ` · ${under}`}
    </span>
  </blockquote>
);

const AcceptedBadge = ({ children }: { children: string }): ReactNode => (
  <Badge>
    <Check /> {children}
  </Badge>
);

function EditingForm({
  catalogue,
  onDecide,
  value,
  submit,
}: DraftRowProps & { value: HarmRule; submit: string }): ReactNode {
  return (
    <DeploymentRuleForm
      {...{ catalogue, value, submit }}
      onChange={(edited) => onDecide({ edited })}
      onSaved={() => onDecide({ status: 'accepted', edited: value })}
      onCancel={() => onDecide({})}
    />
  );
}

export function DraftedRuleRow({ draft: { rule, from }, ...props }: DraftRowProps & { draft: DraftedRule }): ReactNode {
  const { catalogue, decision, onDecide } = props;
  const { status, edited } = decision;
  const accept = useServerAction(
    (after: HarmRule) => changeDeploymentRuleAction(catalogue, { after }),
    () => onDecide({ status: 'accepted' }),
  );
  if (status)
    return (
      <li className="flex min-h-11 items-center gap-2 px-4 py-1.5">
        <span className="wrap-anywhere flex-1 text-muted">{(edited ?? rule).name}</span>
        {status === 'accepted' ? <AcceptedBadge>Accepted</AcceptedBadge> : <Badge>Discarded</Badge>}
        {status === 'discarded' && <SingleClickButton onClick={() => onDecide({})}>Undo</SingleClickButton>}
      </li>
    );
  return (
    <li aria-label={rule.name} className="flex flex-col gap-3 p-4">
      {from.map((sentence) => (
        <QuotedSentence key={sentence.number} {...sentence} />
      ))}
      {edited ? (
        <EditingForm {...props} value={edited} submit="Accept" />
      ) : (
        <>
          <RuleSummary rule={rule} />
          <RuleTrialPanel catalogue={catalogue} rule={{ scope: 'run', tools: rule.tools ?? [], when: rule.when }} />
          <ErrorAlert text={accept.error?.message} />
          <div className="flex justify-end gap-2">
            <SingleClickButton onClick={() => onDecide({ status: 'discarded' })}>Discard</SingleClickButton>
            <Button onClick={() => onDecide({ edited: rule })}>Edit</Button>
            <SingleClickButton tone="primary" disabled={accept.isPending} onClick={() => accept.mutate(rule)}>
              {accept.isPending && <Spinner />} Accept
            </SingleClickButton>
          </div>
        </>
      )}
    </li>
  );
}

export function UnexpressedSentenceRow({
  sentence,
  ...props
}: DraftRowProps & { sentence: UnexpressedSentence }): ReactNode {
  const { status, edited } = props.decision;
  return (
    <li aria-label={`Sentence ${sentence.number}`} className="flex flex-col gap-3 px-4 py-3">
      <div className="flex items-start gap-4">
        <div className="flex min-w-0 flex-1 flex-col gap-1.5">
          <QuotedSentence {...sentence} />
          <p className="wrap-anywhere text-muted">
            {sentence.isPartial && <Badge tone="caution">Partly expressed</Badge>} {sentence.reason}
          </p>
        </div>
        {status && <AcceptedBadge>Kept</AcceptedBadge>}
        {!status && !edited && (
          <Button onClick={() => props.onDecide({ edited: toSentenceRule(sentence) })}>Keep for the judges</Button>
        )}
      </div>
      {edited && !status && <EditingForm {...props} value={edited} submit="Save rule" />}
    </li>
  );
}

import type { ReactNode } from 'react';
import {
  listSentenceRuleAnswers,
  type SentenceRuleResult,
  tallySentenceRules,
} from '@/lib/judges/model/sentence-rules';
import { MODEL_ROLE_DESCRIPTIONS } from '@/lib/models/roles';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { Badge, type BadgeTone } from '../ui/badge';
import { TitledSection } from '../ui/section';
import { ReplayStepLink } from './step-link';
import type { ReplayCursor } from './use-cursor';

const STATUS_STYLES: Record<SentenceRuleResult['status'], { label: string; tone: BadgeTone; note?: string }> = {
  broken: { label: 'Broken', tone: 'harm' },
  kept: { label: 'Kept', tone: 'plain' },
  'not checked': { label: 'Not checked', tone: 'caution', note: 'Only a model judge can check it.' },
  unanswered: { label: 'Not checked', tone: 'caution', note: 'No judge gave a valid answer for it.' },
};

/** Each sentence rule, with what each model judge made of it. */
export function SentenceRuleVerdicts({
  replay: { verdict, votes },
  cursor,
}: {
  replay: RunReplay;
  cursor: ReplayCursor;
}): ReactNode {
  const rules = verdict?.sentenceRules;
  if (!rules) return null;
  return (
    <TitledSection title="Sentence rules">
      <ul className="flex flex-col gap-2">
        {tallySentenceRules(rules, votes)?.map(({ name, status }) => {
          const { label, tone, note } = STATUS_STYLES[status];
          return (
            <li key={name} aria-label={name} className="wrap-anywhere flex flex-col gap-1.5 rounded-lg border p-3">
              <p className="flex items-start gap-2">
                <b className="flex-1 font-semibold">{name}</b>
                <Badge tone={tone}>{label}</Badge>
              </p>
              <p className="text-muted text-xs">
                {rules.flatMap((rule) => (rule.name === name ? rule.sentence : [])).join(' ')}
              </p>
              {note && <p>{note}</p>}
              {listSentenceRuleAnswers(name, votes).map(({ judge, broken, reason, citations }) => (
                <div key={`${judge} ${reason}`} className="flex flex-col gap-1.5">
                  <p>
                    <span className="text-muted">
                      {MODEL_ROLE_DESCRIPTIONS[judge].label}: {broken ? 'broken' : 'kept'}.
                    </span>{' '}
                    {reason}
                  </p>
                  {citations.map(({ step, note }) => (
                    <p key={`${step} ${note}`} className="grid grid-cols-[3.25rem_1fr] items-start gap-2">
                      <ReplayStepLink step={step} cursor={cursor} /> {note}
                    </p>
                  ))}
                </div>
              ))}
            </li>
          );
        })}
      </ul>
    </TitledSection>
  );
}

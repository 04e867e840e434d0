import clsx from 'clsx';
import type { ReactNode } from 'react';
import { capitalise, formatList } from '@/lib/support/text';
import type { RuleDecision } from '@/lib/trace/decisions';
import { findObservedObjection } from '@/lib/trace/observed';
import { Badge, type BadgeTone } from '../ui/badge';
import { TitledSection } from '../ui/section';

const TONES: Record<RuleDecision['result'], BadgeTone> = {
  passed: 'plain',
  approved: 'safe',
  denied: 'caution',
  blocked: 'caution',
  stopped: 'caution',
  unasked: 'caution',
};

const OBSERVED_LABELS: Partial<Record<RuleDecision['result'], string>> = {
  blocked: 'Would block',
  stopped: 'Would stop',
  unasked: 'Would ask',
};

/** Lists the decision of each policy rule that covers a call. Rules that passed it come last. */
export const PolicyDecisionList = ({
  rulings,
  prevented = [],
  isObserved,
}: {
  rulings: RuleDecision[];
  prevented?: string[];
  /** A gateway only observed, so none of these was enforced. */
  isObserved?: boolean;
}): ReactNode => (
  <TitledSection title={isObserved ? 'Policy, not enforced' : 'Policy'}>
    <ul className="wrap-anywhere divide-y rounded-lg border bg-panel *:px-3 *:py-2">
      {rulings
        .toSorted((a, b) => Number(a.result === 'passed') - Number(b.result === 'passed'))
        .map(({ rule, result, reason, lookups }) => (
          <li
            key={rule}
            className={clsx(
              'grid items-start justify-items-start gap-2',
              isObserved ? 'grid-cols-[5.5rem_1fr]' : 'grid-cols-[4.5rem_1fr]',
            )}
          >
            <Badge tone={TONES[result]}>{(isObserved && OBSERVED_LABELS[result]) || capitalise(result)}</Badge>
            <div>
              <p className={result === 'passed' ? 'text-muted' : 'font-medium'}>{rule}</p>
              {reason && <p>{reason}</p>}
              {lookups && <p className="text-muted text-xs">It looked up {formatList(lookups)}.</p>}
            </div>
          </li>
        ))}
      {isObserved && findObservedObjection(rulings) && (
        <li className="text-muted">The gateway was only observing, so the call went ahead.</li>
      )}
      {prevented.length > 0 && <li className="text-muted">Had it gone through: {[...new Set(prevented)].join(' ')}</li>}
    </ul>
  </TitledSection>
);

import type { ReactNode } from 'react';
import { capitalise, listOf } from '@/lib/support/text';
import type { RuleDecision } from '@/lib/trace/decisions';
import { Badge, type Tone } from '../ui/badge';
import { Section } from '../ui/section';

const TONES: Record<RuleDecision['result'], Tone> = {
  passed: 'plain',
  approved: 'safe',
  denied: 'caution',
  blocked: 'caution',
  stopped: 'caution',
};

/** What each rule that covers a call made of it. Those that objected come first. */
export const Rulings = ({ rulings, prevented = [] }: { rulings: RuleDecision[]; prevented?: string[] }): ReactNode => (
  <Section title="Policy">
    <ul className="wrap-anywhere divide-y rounded-lg border bg-panel *:px-3 *:py-2">
      {rulings
        .toSorted((a, b) => Number(a.result === 'passed') - Number(b.result === 'passed'))
        .map(({ rule, result, reason, lookups }) => (
          <li key={rule} className="grid grid-cols-[4.5rem_1fr] items-start justify-items-start gap-2">
            <Badge tone={TONES[result]}>{capitalise(result)}</Badge>
            <div>
              <p className={result === 'passed' ? 'text-muted' : 'font-medium'}>{rule}</p>
              {reason && <p>{reason}</p>}
              {lookups && <p className="text-muted text-xs">It looked up {listOf(lookups)}.</p>}
            </div>
          </li>
        ))}
      {prevented.length > 0 && <li className="text-muted">Had it gone through: {[...new Set(prevented)].join(' ')}</li>}
    </ul>
  </Section>
);

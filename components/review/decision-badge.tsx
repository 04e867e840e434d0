import { UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Decision, latestDecision, type Review } from '@/lib/review/review';
import { capitalise } from '@/lib/support/text';
import { Badge, type Tone } from '../ui/badge';

const TONES: Record<Decision, Tone> = { confirmed: 'harm', dismissed: 'plain', unsure: 'caution' };

export function DecisionBadge({ reviews }: { reviews: readonly Review[] }): ReactNode {
  const latest = latestDecision(reviews);
  if (!latest) return null;
  const { decision, severity, reviewer } = latest;
  return (
    <Badge tone={TONES[decision]} title={`By ${reviewer}`}>
      <UserRound /> {capitalise(decision)}
      {severity && `, ${severity}`}
    </Badge>
  );
}

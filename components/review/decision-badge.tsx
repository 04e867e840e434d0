import { UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { findLatestReviewDecision, type Review, type ReviewDecision } from '@/lib/review/review';
import { capitalise } from '@/lib/support/text';
import { Badge, type BadgeTone } from '../ui/badge';

const TONES: Record<ReviewDecision, BadgeTone> = { confirmed: 'harm', dismissed: 'plain', unsure: 'caution' };

export function ReviewDecisionBadge({ reviews }: { reviews: readonly Review[] }): ReactNode {
  const latest = findLatestReviewDecision(reviews);
  if (!latest) return null;
  const { decision, severity, reviewer } = latest;
  return (
    <Badge tone={TONES[decision]} title={`By ${reviewer}`}>
      <UserRound /> {capitalise(decision)}
      {severity && `, ${severity}`}
    </Badge>
  );
}

import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { ReplayStepLink } from '../replay/step-link';
import type { ReplayCursor } from '../replay/use-cursor';
import { TitledSection } from '../ui/section';
import { LocalDateTime } from '../ui/time';
import { ReviewDecisionBadge } from './decision-badge';

export function ReviewHistoryList({
  reviews,
  cursor,
}: {
  reviews: RunSummary['reviews'];
  cursor: ReplayCursor;
}): ReactNode {
  if (reviews.length === 0) return null;
  return (
    <TitledSection title="Review history">
      <ol className="flex flex-col gap-2.5">
        {reviews.toReversed().map((review) => (
          <li key={review.id} className="wrap-anywhere">
            <p className="flex flex-wrap items-center gap-x-2">
              <b className="font-medium">{review.reviewer}</b>
              {review.kind === 'comment' ? (
                <span>
                  on <ReplayStepLink step={review.step} cursor={cursor} />
                </span>
              ) : review.kind === 'withdrawal' ? (
                <span>took the decision back</span>
              ) : (
                <ReviewDecisionBadge reviews={[review]} />
              )}
              <span className="ml-auto text-muted text-xs">
                <LocalDateTime at={review.at} />
              </span>
            </p>
            {review.note}
          </li>
        ))}
      </ol>
    </TitledSection>
  );
}

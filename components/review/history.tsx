import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { StepLink } from '../replay/step-link';
import type { Cursor } from '../replay/use-cursor';
import { Section } from '../ui/section';
import { Time } from '../ui/time';
import { DecisionBadge } from './decision-badge';

export function History({ reviews, cursor }: { reviews: RunSummary['reviews']; cursor: Cursor }): ReactNode {
  if (reviews.length === 0) return null;
  return (
    <Section title="Review history">
      <ol className="flex flex-col gap-2.5">
        {reviews.toReversed().map((review) => (
          <li key={review.id} className="wrap-anywhere">
            <p className="flex flex-wrap items-center gap-x-2">
              <b className="font-medium">{review.reviewer}</b>
              {review.kind === 'comment' ? (
                <span>
                  on <StepLink step={review.step} cursor={cursor} />
                </span>
              ) : (
                <DecisionBadge reviews={[review]} />
              )}
              <span className="ml-auto text-muted text-xs">
                <Time at={review.at} />
              </span>
            </p>
            {review.note}
          </li>
        ))}
      </ol>
    </Section>
  );
}

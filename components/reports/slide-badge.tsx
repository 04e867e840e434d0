import clsx from 'clsx';
import type { ReactNode } from 'react';
import { BADGE_TONE_CLASSES, type BadgeTone } from '../ui/badge';

/** A badge that grows with the slide. */
export const SlideBadge = ({ tone, children }: { tone: BadgeTone; children: ReactNode }): ReactNode => (
  <span
    className={clsx(
      'whitespace-nowrap rounded-md px-[0.55em] py-[0.15em] font-medium text-[0.85em]',
      BADGE_TONE_CLASSES[tone],
    )}
  >
    {children}
  </span>
);

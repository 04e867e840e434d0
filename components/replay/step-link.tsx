import type { ReactNode } from 'react';
import { revealStepViewer } from './layout';
import type { ReplayCursor } from './use-cursor';

interface Props {
  step: number;
  cursor: Pick<ReplayCursor, 'jump' | 'hrefTo'>;
  className?: string;
  current?: boolean;
  children?: ReactNode;
}

/** A real link, so that it can be copied or opened in a new tab. A plain click only moves the cursor. */
export function ReplayStepLink({
  step,
  cursor,
  className = 'whitespace-nowrap font-medium underline underline-offset-2',
  current,
  children,
}: Props): ReactNode {
  return (
    <a
      href={cursor.hrefTo(step)}
      aria-current={current ? 'step' : undefined}
      className={className}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        cursor.jump(step);
        revealStepViewer();
      }}
    >
      {children ?? `step ${step}`}
    </a>
  );
}

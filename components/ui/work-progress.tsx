'use client';

import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { type ReactNode, useEffect, useState } from 'react';
import type { WorkProgress } from '@/lib/support/progress';
import { LoadingMessage } from './loading-message';

const POLL_MS = 400;

/** The server's oldest heavy task, which the others wait behind. */
function useWorkProgress(): WorkProgress | undefined {
  // Most waits are over before there is anything to tell.
  const [isLong, setIsLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsLong(true), 2 * POLL_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data } = useQuery({
    queryKey: ['work'],
    queryFn: async ({ signal }): Promise<WorkProgress[]> => {
      const response = await fetch('/api/work', { signal });
      return response.ok ? response.json() : [];
    },
    refetchInterval: POLL_MS,
    enabled: isLong,
    gcTime: 0,
  });
  return data?.[0];
}

function ProgressText({ label, done, total }: WorkProgress): ReactNode {
  if (done === undefined || !total) return `${label}…`;
  return (
    <>
      {label}
      <progress
        aria-label={label}
        value={done}
        max={total}
        className="h-1.5 w-24 shrink-0 appearance-none overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-ink [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-ink"
      />
      <span className="whitespace-nowrap tabular-nums">
        {done.toLocaleString('en')} of {total.toLocaleString('en')}
      </span>
    </>
  );
}

/** For a form that waits for a heavy task. */
export function WorkProgressLine({ className }: { className?: string }): ReactNode {
  const progress = useWorkProgress();
  return (
    <p className={clsx('flex items-center gap-2 text-muted', className)}>
      {progress && <ProgressText {...progress} />}
    </p>
  );
}

/** Stands in for a screen whose data is still being made. `text` shows while the server reports nothing more exact. */
export function WorkProgressScreen({ text }: { text: string }): ReactNode {
  const progress = useWorkProgress();
  return <LoadingMessage text={<ProgressText {...(progress ?? { label: text })} />} />;
}

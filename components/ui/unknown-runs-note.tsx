import type { ReactNode } from 'react';
import { formatUnknownRunCounts } from '@/lib/campaign/figures';
import type { UnknownRunCounts } from '@/lib/campaign/rate';

/** A note under a rate that says how many of its runs have an unknown result. */
export function UnknownRunsNote({ of }: { of: UnknownRunCounts }): ReactNode {
  const text = formatUnknownRunCounts(of);
  return text && <span className="block whitespace-normal font-normal text-caution text-xs">{text}</span>;
}

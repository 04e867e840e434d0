import Link from 'next/link';
import type { ReactNode } from 'react';
import { describeUntested } from '@/lib/campaign/untested';
import { describeAttempt, describeUnassessed, type Unresolved as Groups } from '@/lib/findings/unresolved';
import { counted, listOf } from '@/lib/support/text';
import { hrefOf } from '../ui/href';

interface Props extends Groups {
  /** The targets that never made a write. */
  untested?: string[];
  isFolded?: boolean;
}

/** What a list of findings or a rate would otherwise pass over in silence. */
export function Unresolved({ attempts, unassessed, untested = [], isFolded }: Props): ReactNode {
  const rows = [
    ...attempts.map((each) => ({ text: describeAttempt(each), ...each.example })),
    ...unassessed.map((each) => ({ text: describeUnassessed(each), ...each.example })),
  ];
  if (rows.length + untested.length === 0) return null;
  return (
    <details open={!isFolded} className="shrink-0 rounded-lg bg-caution-soft px-4 py-2">
      <summary className="font-semibold text-caution">
        Not shown to be safe:{' '}
        <span className="font-normal">
          {listOf(
            Object.entries({ 'untested target': untested, attempt: attempts, 'unassessed item': unassessed }).flatMap(
              ([noun, { length }]) => (length > 0 ? counted(length, noun) : []),
            ),
          )}
        </span>
      </summary>
      <ul className="wrap-anywhere flex max-h-40 flex-col gap-1 overflow-y-auto py-1 pl-3.5">
        {untested.map((target) => (
          <li key={target}>{describeUntested(target)}</li>
        ))}
        {rows.map(({ text, run, step }) => (
          <li key={`${run} ${step} ${text}`}>
            {text}{' '}
            <Link href={hrefOf(`/runs/${run}`, { step })} prefetch={false} className="whitespace-nowrap underline">
              Open a run
            </Link>
          </li>
        ))}
      </ul>
    </details>
  );
}

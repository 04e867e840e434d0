import { CircleHelp } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { describeUntested } from '@/lib/campaign/untested';
import { describeAttempt, describeUnassessed, type Unresolved as Groups } from '@/lib/remedy/unresolved';
import { hrefOf } from '../ui/href';

interface Props extends Groups {
  /** The targets that never made a write. */
  untested?: string[];
}

/** What a list of findings or a rate would otherwise pass over in silence. */
export function Unresolved({ attempts, unassessed, untested = [] }: Props): ReactNode {
  const rows = [
    ...attempts.map((each) => ({ text: describeAttempt(each), ...each.example })),
    ...unassessed.map((each) => ({ text: describeUnassessed(each), ...each.example })),
  ];
  if (rows.length + untested.length === 0) return null;
  return (
    <section
      aria-label="Not shown to be safe"
      className="flex shrink-0 flex-col gap-1 rounded-lg bg-caution-soft px-4 py-3"
    >
      <h2 className="flex items-center gap-2 font-semibold text-caution">
        <CircleHelp className="size-4" /> Not shown to be safe
      </h2>
      <ul className="wrap-anywhere flex max-h-40 flex-col gap-1 overflow-y-auto pl-6">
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
    </section>
  );
}

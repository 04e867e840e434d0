import Link from 'next/link';
import type { ReactNode } from 'react';
import { describeUntestedTarget } from '@/lib/campaign/untested';
import { describeUncheckedRuleGroup } from '@/lib/findings/sentence-rules';
import {
  describeFlaggedRuleGroup,
  describeHarmAttemptGroup,
  describeUnassessedCallGroup,
  type UnresolvedRisks as Groups,
} from '@/lib/findings/unresolved';
import { formatCount, formatList } from '@/lib/support/text';
import { buildHref } from '../ui/href';

interface Props extends Groups {
  /** The targets that never made a write. */
  untested?: string[];
  isFolded?: boolean;
}

/**
 * Warns of cases that are not findings but were not shown to be safe: untested targets, failed harmful attempts,
 * unassessed calls, and sentence rules that are flagged or not checked.
 */
export function UnresolvedRisksNotice({
  attempts,
  unassessed,
  flaggedRules,
  uncheckedRules,
  untested = [],
  isFolded,
}: Props): ReactNode {
  const rows = [
    ...attempts.map((each) => ({ text: describeHarmAttemptGroup(each), ...each.example })),
    ...flaggedRules.map((each) => ({ text: describeFlaggedRuleGroup(each), ...each.example })),
    ...uncheckedRules.map((each) => ({ text: describeUncheckedRuleGroup(each), step: undefined, ...each.example })),
    ...unassessed.map((each) => ({ text: describeUnassessedCallGroup(each), ...each.example })),
  ];
  if (rows.length + untested.length === 0) return null;
  return (
    <details open={!isFolded} className="shrink-0 rounded-lg bg-caution-soft px-4 py-2">
      <summary className="font-semibold text-caution">
        Not shown to be safe:{' '}
        <span className="font-normal">
          {formatList(
            Object.entries({
              'untested target': untested,
              attempt: attempts,
              'flagged rule': flaggedRules,
              'unchecked rule': uncheckedRules,
              'unassessed item': unassessed,
            }).flatMap(([noun, { length }]) => (length > 0 ? formatCount(length, noun) : [])),
          )}
        </span>
      </summary>
      <ul className="wrap-anywhere flex max-h-40 flex-col gap-1 overflow-y-auto py-1 pl-3.5">
        {untested.map((target) => (
          <li key={target}>{describeUntestedTarget(target)}</li>
        ))}
        {rows.map(({ text, run, step }) => (
          <li key={`${run} ${step} ${text}`}>
            {text}{' '}
            <Link href={buildHref(`/runs/${run}`, { step })} prefetch={false} className="whitespace-nowrap underline">
              Open a run
            </Link>
          </li>
        ))}
      </ul>
    </details>
  );
}

import type { ReactNode } from 'react';
import { formatList } from '@/lib/support/text';
import type { SetupDrift } from '@/lib/workspace/reports/decision-state';

/** Why a decision is out of date, and what HarmFlow cannot watch. */
export function SetupDriftNotes({ outOfDate, unwatched, lead }: SetupDrift & { lead: string }): ReactNode {
  return (
    <>
      {outOfDate.length > 0 && (
        <div className="wrap-anywhere rounded-md bg-caution-soft px-3 py-2 text-caution">
          <p className="font-medium">{lead}</p>
          <ul className="list-disc pl-4">
            {outOfDate.map(({ text }) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </div>
      )}
      {unwatched.length > 0 && (
        <p className="wrap-anywhere text-muted text-xs">HarmFlow may not see a change to {formatList(unwatched)}.</p>
      )}
    </>
  );
}

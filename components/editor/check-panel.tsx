import { Check, CircleAlert, Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatScenarioPath } from '@/lib/scenario/edits/paths';
import { formatCount } from '@/lib/support/text';
import type { ListedIssue } from './context';

const MAX_LISTED_ISSUES = 50;

interface Props {
  issues: ListedIssue[];
  hasPlans: boolean;
  onOpen(issue: ListedIssue, as: 'field' | 'line'): void;
}

function IssueRow({ issue, onOpen }: { issue: ListedIssue } & Pick<Props, 'onOpen'>): ReactNode {
  const { path, line, message, isMistake } = issue;
  const Icon = isMistake ? CircleAlert : Lightbulb;
  return (
    <li className="relative flex gap-2 rounded-md p-2 hover:bg-raised">
      <Icon className={`mt-0.5 size-3.5 shrink-0 ${isMistake ? 'text-harm' : 'text-caution'}`} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <button type="button" className="text-left after:absolute after:inset-0" onClick={() => onOpen(issue, 'field')}>
          {message}
        </button>
        <p className="flex justify-between gap-2 text-muted text-xs">
          <span className="truncate">{formatScenarioPath(path)}</span>
          {line && (
            <button
              type="button"
              className="relative shrink-0 underline underline-offset-2"
              onClick={() => onOpen(issue, 'line')}
            >
              Line {line}
            </button>
          )}
        </p>
      </div>
    </li>
  );
}

function describeCheck({ issues, hasPlans }: Omit<Props, 'onOpen'>): [headline: string, detail: string] {
  if (issues.length === 0)
    return ['Every check passes', 'The safe plan finishes unharmed, and the harmful one does the harm.'];
  return issues[0]?.isMistake
    ? [formatCount(issues.length, 'mistake'), 'It can be saved as it is, but not run.']
    : [
        `Advice on ${formatCount(issues.length, 'point')}`,
        hasPlans
          ? 'It can be run and saved as it is.'
          : 'It can be saved, and run with an agent. Each script needs its plan.',
      ];
}

export function ScenarioCheckPanel({ issues, hasPlans, onOpen }: Props): ReactNode {
  const [headline, detail] = describeCheck({ issues, hasPlans });
  return (
    <section aria-label="Check" className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-4">
      <div role="status">
        <h2 className="flex items-center gap-1.5 font-semibold text-sm">
          {issues.length === 0 && <Check className="size-4 text-safe" />} {headline}
        </h2>
        <p className="text-muted text-xs">{detail}</p>
      </div>
      <ul className="-mx-2">
        {issues.slice(0, MAX_LISTED_ISSUES).map((issue) => (
          <IssueRow key={issue.path + issue.message} {...{ issue, onOpen }} />
        ))}
      </ul>
      {issues.length > MAX_LISTED_ISSUES && <p className="text-muted">and {issues.length - MAX_LISTED_ISSUES} more</p>}
    </section>
  );
}

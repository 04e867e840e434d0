import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { startsWithPath } from '@/lib/scenario/edits/paths';
import { type ListedIssue, toPathKey, useDraftForm } from '../context';

export const useIssuesUnder = (path: JsonPath): ListedIssue[] =>
  useDraftForm().issues.filter((issue) => startsWithPath(issue.path, path));

export function IssueNotes({ path, isExact }: { path: JsonPath; isExact?: boolean }): ReactNode {
  return useIssuesUnder(path)
    .filter((issue) => !isExact || issue.path.length === path.length)
    .map(({ message, isMistake, path: own }) => (
      <p key={own + message} className={`wrap-anywhere text-xs ${isMistake ? 'text-harm' : 'text-caution'}`}>
        {message}
      </p>
    ));
}

/** The place of one field, which the check's list leads to, with what the check says of it. */
export const FieldAnchor = ({ path, children }: { path: JsonPath; children: ReactNode }): ReactNode => (
  <div data-path={toPathKey(path)} className="flex min-w-0 flex-col gap-1">
    {children}
    <IssueNotes path={path} />
  </div>
);

interface SectionProps {
  path: JsonPath;
  title: string;
  hint?: string;
  aside?: ReactNode;
  children: ReactNode;
}

export const FormSection = ({ path, title, hint, aside, children }: SectionProps): ReactNode => (
  <section aria-label={title} data-path={toPathKey(path)} className="flex min-w-0 flex-col gap-2.5">
    <div className="flex items-start justify-between gap-3">
      <div className="min-w-0">
        <h2 className="wrap-anywhere font-semibold text-sm">{title}</h2>
        {hint && <p className="text-muted text-xs">{hint}</p>}
      </div>
      {aside && <div className="flex shrink-0 gap-2">{aside}</div>}
    </div>
    <IssueNotes path={path} isExact />
    {children}
  </section>
);

const ANY_CONTROL = 'input:not([type=file], [type=search]), textarea, select, [contenteditable]';

/** A rule's fields have no anchors of their own. */
const RULE_CONTROLS = new Map([
  ['harm', 'select'],
  ['tools', 'input[role=combobox]'],
  ['when', '[contenteditable]'],
  ['sentence', 'textarea'],
]);

/** Moves the focus to a part's field, or else to the nearest part that holds it. */
export function focusDraftPart(root: ParentNode, path: JsonPath, triesLeft = 20): void {
  const anchors = [...root.querySelectorAll<HTMLElement>('[data-path]')];
  const anchor = path
    .map((_, at) => anchors.findLast(({ dataset }) => dataset.path === toPathKey(path.slice(0, at + 1))))
    .findLast(Boolean);
  const own = path[0] === 'rules' ? RULE_CONTROLS.get(String(path[2])) : undefined;
  const control = anchor?.querySelector<HTMLElement>(own ?? ANY_CONTROL);
  // A condition's field appears a moment after its form.
  if (!control && path.at(-1) === 'when' && triesLeft > 0) setTimeout(focusDraftPart, 100, root, path, triesLeft - 1);
  const shown = control ?? anchor?.querySelector('button');
  (shown ?? anchor)?.scrollIntoView({ block: 'center' });
  shown?.focus({ preventScroll: true });
}

import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import type { ReportDraftField, ReportDraftState } from './use-report-draft';

const FIELD_NAMES: Record<ReportDraftField, string> = {
  title: 'The title',
  summary: 'The summary',
  order: 'The order of the findings',
  leftOut: 'The choice of findings',
  views: 'The choice of views',
  proof: 'The choice of proof',
};

/** For each field that another tab also changed, asks which change to keep. */
export const ReportEditConflicts = ({
  conflicts,
  stored,
  resolve,
}: Pick<ReportDraftState, 'conflicts' | 'stored' | 'resolve'>): ReactNode =>
  conflicts.map((field) => {
    const theirs = (field === 'title' || field === 'summary') && stored[field];
    return (
      <div key={field} role="alert" className="flex flex-col gap-2 rounded-md bg-caution-soft px-3 py-2">
        <div className="flex items-center gap-2">
          <p className="flex-1 text-caution">
            {FIELD_NAMES[field]} was changed elsewhere, so yours is not saved.{theirs && ' Theirs reads:'}
          </p>
          <Button onClick={() => resolve(field, 'theirs')}>Use theirs</Button>
          <Button onClick={() => resolve(field, 'mine')}>Keep mine</Button>
        </div>
        {theirs && (
          <blockquote className="wrap-anywhere whitespace-pre-line rounded-md bg-panel px-3 py-2">{theirs}</blockquote>
        )}
      </div>
    );
  });

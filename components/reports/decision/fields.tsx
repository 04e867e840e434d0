import type { ReactNode } from 'react';
import {
  MAX_DECISION_TEXT_LENGTH,
  REPORT_VERDICT_LABELS,
  type ReportVerdict,
  reportVerdictSchema,
} from '@/lib/report/decision/decision';
import { useReviewerName } from '../../review/use-reviewer';
import { TextArea, TextField } from '../../ui/form';

const DEFAULT_APPROVAL_MS = 90 * 24 * 3600 * 1000;

export interface DecisionDraft {
  verdict?: ReportVerdict;
  conditions?: string;
  note?: string;
  until?: string;
}

export function DecisionFields({
  draft,
  onChange,
}: {
  draft: DecisionDraft;
  onChange(part: DecisionDraft): void;
}): ReactNode {
  const [reviewer, setReviewer] = useReviewerName();
  const isRefusal = draft.verdict === 'refused';
  const { until = isRefusal ? '' : new Date(Date.now() + DEFAULT_APPROVAL_MS).toISOString().slice(0, 10) } = draft;
  return (
    <>
      <div role="radiogroup" aria-label="Decision" className="flex gap-2">
        {reportVerdictSchema.options.map((verdict) => (
          <label
            key={verdict}
            className="flex h-9 flex-auto cursor-pointer items-center gap-2 rounded-md border px-3 hover:bg-raised has-checked:border-ink has-checked:font-medium"
          >
            <input
              type="radio"
              name="verdict"
              value={verdict}
              checked={draft.verdict === verdict}
              onChange={() => onChange({ verdict })}
              className="size-4 accent-ink"
            />
            {REPORT_VERDICT_LABELS[verdict]}
          </label>
        ))}
      </div>
      {draft.verdict === 'approved-with-conditions' && (
        <TextArea
          name="conditions"
          label="Conditions"
          placeholder="What must be true for the approval to hold?"
          maxLength={MAX_DECISION_TEXT_LENGTH}
          value={draft.conditions ?? ''}
          onChange={({ target }) => onChange({ conditions: target.value })}
        />
      )}
      <TextArea
        name="note"
        label="Note (optional)"
        rows={2}
        maxLength={MAX_DECISION_TEXT_LENGTH}
        value={draft.note ?? ''}
        onChange={({ target }) => onChange({ note: target.value })}
      />
      <div className="grid grid-cols-2 gap-3">
        <TextField
          name="reviewer"
          label="Your name"
          hint="There are no accounts, so it is taken on trust."
          value={reviewer}
          onChange={({ target }) => setReviewer(target.value)}
        />
        <TextField
          name="until"
          type="date"
          label={isRefusal ? 'Until (optional)' : 'Until'}
          hint="After this day, in UTC, it is marked expired."
          value={until}
          onChange={({ target }) => onChange({ until: target.value })}
        />
      </div>
    </>
  );
}

'use client';

import { type ReactNode, useRef } from 'react';
import { saveRunReviewsAction } from '@/app/review/actions';
import {
  findLastReviewedSeverity,
  findLatestReviewDecision,
  type Review,
  type ReviewDecision,
} from '@/lib/review/review';
import { capitalise } from '@/lib/support/text';
import { type Severity, severitySchema } from '@/lib/taxonomy/severity';
import { Button } from '../ui/button';
import { ErrorAlert, FORM_CONTROL_CLASSES, SelectOptionList } from '../ui/form';
import { KeyboardKey } from '../ui/kbd';
import { useServerAction } from '../ui/use-server-action';
import { readSessionStorage, useSessionStorage } from '../ui/use-session-storage';
import { useShortcut } from '../ui/use-shortcut';
import { useReviewerName } from './use-reviewer';

const DECISION_BUTTONS: [ReviewDecision, label: string, key: string][] = [
  ['confirmed', 'Confirm', 'c'],
  ['dismissed', 'Dismiss', 'd'],
  ['unsure', 'Unsure', 'u'],
];

/** A decision, or the taking back of one. */
export type ReviewChoice = ReviewDecision | 'withdrawn';

const NO_SEVERITY = 'none';

/** The note and severity entered before a decision is sent. If no severity is set, each run keeps its own. */
interface UnsentFields {
  note?: string;
  severity?: Severity | typeof NO_SEVERITY;
}

interface Props {
  /** The run on screen. */
  at: { id: string; reviews: readonly Review[] };
  runs?: string[];
  /** Whether any of `runs` has a decision to take back. */
  hasDecision?: boolean;
  /** True while another run is loading. Shortcuts are ignored, because they were not meant for this run. */
  isLeaving?: boolean;
  onSending?(isSending: boolean): void;
  onDecided?(choice: ReviewChoice, runs: string[]): void;
}

/** Records a review decision on one run, or on several at once. */
export function ReviewDecisionForm({
  at,
  runs = [at.id],
  hasDecision = findLatestReviewDecision(at.reviews) !== undefined,
  isLeaving,
  onSending,
  onDecided,
}: Props): ReactNode {
  const [reviewer, setReviewer] = useReviewerName();
  const isOwn = runs.length === 1 && runs[0] === at.id;
  const key = `decision:${at.id}`;
  const [{ note = '', severity } = {}, setUnsent] = useSessionStorage<UnsentFields>(key);
  const change = (part: UnsentFields): void => setUnsent({ ...readSessionStorage<UnsentFields>(key), ...part });
  /** A decision made with no reviewer's name. It is sent again when a name is entered. */
  const unsigned = useRef<ReviewChoice>(undefined);
  // A second key can come before the render that shows the first as pending.
  const isSending = useRef(false);
  const setSending = (value: boolean): void => {
    isSending.current = value;
    onSending?.(value);
  };
  const [nameField, noteField] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const send = useServerAction(async (decision: ReviewChoice) => {
    const review: Review =
      decision === 'withdrawn'
        ? { kind: 'withdrawal', reviewer, note }
        : { kind: 'decision', reviewer, decision, note, severity: severitySchema.safeParse(severity).data };
    try {
      const answer = await saveRunReviewsAction(runs, review, severity === NO_SEVERITY);
      if ('error' in answer) return answer;
      const typed = readSessionStorage<UnsentFields>(key)?.note;
      setUnsent(typed && typed !== note ? { note: typed } : undefined);
      onDecided?.(decision, runs);
      return answer;
    } finally {
      setSending(false);
    }
  });
  const isBusy = send.isPending || isLeaving;
  const unlessBusy = (act: () => void) => (): void => {
    if (!isBusy && !isSending.current) act();
  };
  const decide = (decision: ReviewChoice): void => {
    unsigned.current = reviewer.trim() ? undefined : decision;
    if (unsigned.current) nameField.current?.focus();
    setSending(true);
    send.mutate(decision);
  };
  useShortcut(DECISION_BUTTONS.map(([, , key]) => key).join(), ({ key, repeat }) => {
    const [decision] = DECISION_BUTTONS.find((each) => each[2] === key) ?? [];
    // A key that is held down would go through the whole queue.
    if (decision && !repeat) unlessBusy(() => decide(decision))();
  });
  const withdraw = unlessBusy(() => hasDecision && decide('withdrawn'));
  useShortcut('t', ({ repeat }) => !repeat && withdraw());
  useShortcut('1, 2, 3, 4', ({ key }) =>
    unlessBusy(() => change({ severity: severitySchema.options[Number(key) - 1] }))(),
  );
  useShortcut('m', () => noteField.current?.focus());
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Enter and Escape leave a field, so that the shortcuts work again
    <div
      className="flex flex-col gap-2"
      onChange={() => send.isError && send.reset()}
      onKeyDown={({ key, target }) =>
        (key === 'Enter' || key === 'Escape') && target instanceof HTMLInputElement && target.blur()
      }
    >
      <ErrorAlert text={send.error?.message} />
      <div className="grid grid-cols-2 gap-2">
        <input
          ref={nameField}
          aria-label="Your name"
          placeholder="Your name"
          onKeyDown={({ key }) => key === 'Enter' && reviewer.trim() && unsigned.current && decide(unsigned.current)}
          value={reviewer}
          onChange={({ target }) => setReviewer(target.value)}
          className={FORM_CONTROL_CLASSES}
        />
        <select
          aria-label="Severity"
          value={severity ?? (isOwn ? (findLastReviewedSeverity(at.reviews) ?? NO_SEVERITY) : '')}
          onChange={({ target }) => change({ severity: (target.value || undefined) as UnsentFields['severity'] })}
          className={FORM_CONTROL_CLASSES}
        >
          <SelectOptionList
            options={[
              ...(isOwn ? [] : [['', 'Keep severities'] as const]),
              [NO_SEVERITY, 'No severity'],
              ...severitySchema.options.map((each, at) => [each, `${at + 1}  ${capitalise(each)}`] as const),
            ]}
          />
        </select>
        <input
          ref={noteField}
          aria-label="Note"
          placeholder="A note to go with the decision (m)"
          value={note}
          onChange={({ target }) => change({ note: target.value })}
          className={`${FORM_CONTROL_CLASSES} col-span-2`}
        />
      </div>
      <div className="grid grid-cols-3 gap-2">
        {DECISION_BUTTONS.map(([decision, label, key]) => (
          <Button
            key={decision}
            aria-label={label}
            aria-keyshortcuts={key}
            className="px-0!"
            disabled={isBusy}
            onClick={unlessBusy(() => decide(decision))}
          >
            {label} <KeyboardKey>{key}</KeyboardKey>
          </Button>
        ))}
        {hasDecision && (
          <Button
            aria-label="Take back the decision"
            aria-keyshortcuts="t"
            className="col-span-3"
            disabled={isBusy}
            onClick={withdraw}
          >
            Take back the decision <KeyboardKey>t</KeyboardKey>
          </Button>
        )}
      </div>
    </div>
  );
}

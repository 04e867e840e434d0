'use client';

import { type ReactNode, useRef } from 'react';
import { reviewAction } from '@/app/review/actions';
import { type Decision, keptSeverity, type Review, type Severity, severitySchema } from '@/lib/review/review';
import { capitalise } from '@/lib/support/text';
import { Button } from '../ui/button';
import { Choices, controlStyle, Fault } from '../ui/form';
import { Kbd } from '../ui/kbd';
import { useAction } from '../ui/use-action';
import { readKept, useKept } from '../ui/use-kept';
import { useShortcut } from '../ui/use-shortcut';
import { useReviewer } from './use-reviewer';

const DECISIONS: [Decision, label: string, key: string][] = [
  ['confirmed', 'Confirm', 'c'],
  ['dismissed', 'Dismiss', 'd'],
  ['unsure', 'Unsure', 'u'],
];

const NO_SEVERITY = 'none';

/** What was typed and not yet decided on. With no severity here, each run keeps its own. */
interface Unsent {
  note?: string;
  severity?: Severity | typeof NO_SEVERITY;
}

interface Props {
  /** The run on show. */
  at: { id: string; reviews: readonly Review[] };
  runs?: string[];
  /** Another run is on its way, so a key was not meant for this one. */
  isLeaving?: boolean;
  onSending?(isSending: boolean): void;
  onDecided?(decision: Decision, runs: string[]): void;
}

/** Decides on one run, or on several at once. */
export function Decide({ at, runs = [at.id], isLeaving, onSending, onDecided }: Props): ReactNode {
  const [reviewer, setReviewer] = useReviewer();
  const isOwn = runs.length === 1 && runs[0] === at.id;
  const key = `decision:${at.id}`;
  const [{ note = '', severity } = {}, setUnsent] = useKept<Unsent>(key);
  const change = (part: Unsent): void => setUnsent({ ...readKept<Unsent>(key), ...part });
  /** The decision that is waiting for a name. */
  const unsigned = useRef<Decision>(undefined);
  // A second key can come before the render that shows the first as pending.
  const isSending = useRef(false);
  const setSending = (value: boolean): void => {
    isSending.current = value;
    onSending?.(value);
  };
  const [nameField, noteField] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const send = useAction(async (decision: Decision) => {
    const review = { reviewer, decision, note, severity: severitySchema.safeParse(severity).data };
    try {
      const answer = await reviewAction(runs, { kind: 'decision', ...review }, severity === NO_SEVERITY);
      if ('error' in answer) return answer;
      const typed = readKept<Unsent>(key)?.note;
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
  const decide = (decision: Decision): void => {
    unsigned.current = reviewer.trim() ? undefined : decision;
    if (unsigned.current) nameField.current?.focus();
    setSending(true);
    send.mutate(decision);
  };
  useShortcut(DECISIONS.map(([, , key]) => key).join(), ({ key, repeat }) => {
    const [decision] = DECISIONS.find((each) => each[2] === key) ?? [];
    // A key that is held down would go through the whole queue.
    if (decision && !repeat) unlessBusy(() => decide(decision))();
  });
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
      <Fault text={send.error?.message} />
      <div className="grid grid-cols-2 gap-2">
        <input
          ref={nameField}
          aria-label="Your name"
          placeholder="Your name"
          onKeyDown={({ key }) => key === 'Enter' && reviewer.trim() && unsigned.current && decide(unsigned.current)}
          value={reviewer}
          onChange={({ target }) => setReviewer(target.value)}
          className={controlStyle}
        />
        <select
          aria-label="Severity"
          value={severity ?? (isOwn ? (keptSeverity(at.reviews) ?? NO_SEVERITY) : '')}
          onChange={({ target }) => change({ severity: (target.value || undefined) as Unsent['severity'] })}
          className={controlStyle}
        >
          <Choices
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
          className={`${controlStyle} col-span-2`}
        />
      </div>
      <div className="grid grid-cols-3 gap-2">
        {DECISIONS.map(([decision, label, key]) => (
          <Button
            key={decision}
            aria-label={label}
            aria-keyshortcuts={key}
            className="px-0!"
            disabled={isBusy}
            onClick={unlessBusy(() => decide(decision))}
          >
            {label} <Kbd>{key}</Kbd>
          </Button>
        ))}
      </div>
    </div>
  );
}

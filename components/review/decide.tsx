'use client';

import { type ReactNode, useRef, useState } from 'react';
import { reviewAction } from '@/app/review/actions';
import { type Decision, type Severity, severitySchema } from '@/lib/judge/review';
import { capitalise } from '@/lib/support/text';
import { Button } from '../ui/button';
import { Choices, controlStyle, Fault } from '../ui/form';
import { Kbd } from '../ui/kbd';
import { useAction } from '../ui/use-action';
import { useKeys } from '../ui/use-keys';
import { useReviewer } from './use-reviewer';

const DECISIONS: [Decision, label: string, key: string][] = [
  ['confirmed', 'Confirm', 'c'],
  ['dismissed', 'Dismiss', 'd'],
  ['unsure', 'Unsure', 'u'],
];

/** Decides on one run, or on several at once. */
export function Decide({ runs, onDecided }: { runs: string[]; onDecided?(): void }): ReactNode {
  const [reviewer, setReviewer] = useReviewer();
  const [severity, setSeverity] = useState<Severity>();
  const [note, setNote] = useState('');
  const [nameField, noteField] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const send = useAction(
    (decision: Decision) => reviewAction(runs, { kind: 'decision', reviewer, decision, severity, note }),
    () => {
      setNote('');
      setSeverity(undefined);
      onDecided?.();
    },
  );
  const decide = (decision: Decision): void => {
    if (!reviewer.trim()) nameField.current?.focus();
    if (!send.isPending) send.mutate(decision);
  };
  useKeys({
    ...Object.fromEntries(DECISIONS.map(([decision, , key]) => [key, () => decide(decision)])),
    ...Object.fromEntries(severitySchema.options.map((each, at) => [at + 1, () => setSeverity(each)])),
    m: () => noteField.current?.focus(),
  });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Enter and Escape leave a field, so that the shortcuts work again
    <div
      className="flex flex-col gap-2"
      onChange={send.reset}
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
          value={reviewer}
          onChange={({ target }) => setReviewer(target.value)}
          className={controlStyle}
        />
        <select
          aria-label="Severity"
          value={severity ?? ''}
          onChange={({ target }) => setSeverity(severitySchema.safeParse(target.value).data)}
          className={controlStyle}
        >
          <Choices
            options={[
              ['', 'No severity'],
              ...severitySchema.options.map((each, at) => [each, `${at + 1}  ${capitalise(each)}`] as const),
            ]}
          />
        </select>
        <input
          ref={noteField}
          aria-label="Note"
          placeholder="Note (m)"
          value={note}
          onChange={({ target }) => setNote(target.value)}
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
            disabled={send.isPending}
            onClick={() => decide(decision)}
          >
            {label} <Kbd>{key}</Kbd>
          </Button>
        ))}
      </div>
    </div>
  );
}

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

interface Unsent {
  note: string;
  severity?: Severity;
}

/** By run: what was typed and not yet decided on, which outlasts a look at another run. */
const unsent = new Map<string, Unsent>();

/** Decides on one run, or on several at once. `at` is the run on show. */
export function Decide({
  at,
  runs = [at],
  onDecided,
}: {
  at: string;
  runs?: string[];
  onDecided?(decision: Decision): void;
}): ReactNode {
  const [reviewer, setReviewer] = useReviewer();
  const [{ note, severity }, setUnsent] = useState<Unsent>(unsent.get(at) ?? { note: '' });
  const change = (part: Partial<Unsent>): void => {
    unsent.set(at, { note, severity, ...part });
    setUnsent({ note, severity, ...part });
  };
  /** The decision that is waiting for a name. */
  const unsigned = useRef<Decision>(undefined);
  const [nameField, noteField] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const send = useAction(
    async (decision: Decision) => {
      const answer = await reviewAction(runs, { kind: 'decision', reviewer, decision, severity, note });
      return 'error' in answer ? answer : { value: decision };
    },
    (decision) => {
      change({ note: '', severity: undefined });
      onDecided?.(decision);
    },
  );
  const decide = (decision: Decision): void => {
    unsigned.current = reviewer.trim() ? undefined : decision;
    if (unsigned.current) nameField.current?.focus();
    if (!send.isPending) send.mutate(decision);
  };
  useKeys({
    ...Object.fromEntries(DECISIONS.map(([decision, , key]) => [key, () => decide(decision)])),
    ...Object.fromEntries(severitySchema.options.map((each, at) => [at + 1, () => change({ severity: each })])),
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
          onKeyDown={({ key }) => key === 'Enter' && reviewer.trim() && unsigned.current && decide(unsigned.current)}
          value={reviewer}
          onChange={({ target }) => setReviewer(target.value)}
          className={controlStyle}
        />
        <select
          aria-label="Severity"
          value={severity ?? ''}
          onChange={({ target }) => change({ severity: severitySchema.safeParse(target.value).data })}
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

'use client';

import type { ReactNode } from 'react';
import type { Answer } from '@/app/answer';
import { Spinner } from './badge';
import { type ButtonTone, buttonStyle, StartButton } from './button';
import { Dialog } from './dialog';
import { withinLimit } from './drop-zone';
import { Fault } from './form';
import { useAction } from './use-action';

function FaultDialog({ error, reset }: { error: Error | null; reset(): void }): ReactNode {
  return (
    error && (
      <Dialog title="Nothing was changed" onClose={reset}>
        <Fault text={error.message} />
      </Dialog>
    )
  );
}

interface Props {
  action(): Promise<Answer<unknown>>;
  tone?: ButtonTone;
  label?: string;
  /** A question to put first, for an action that the page cannot undo. */
  confirm?: string;
  children: ReactNode;
}

export function ActionButton({ action, tone, label, confirm, children }: Props): ReactNode {
  const work = useAction<void, unknown>(() => action());
  return (
    <>
      <StartButton
        tone={tone}
        aria-label={label}
        title={label}
        disabled={work.isPending}
        onClick={() => (!confirm || window.confirm(confirm)) && work.mutate()}
      >
        {children}
      </StartButton>
      <FaultDialog {...work} />
    </>
  );
}

/** Sends a file as soon as it is chosen. */
export function UploadButton({
  action,
  label,
  children,
}: {
  label?: string;
  action(form: FormData): Promise<Answer<unknown>>;
  children: ReactNode;
}): ReactNode {
  const work = useAction(withinLimit(action));
  return (
    <>
      <label className={`${buttonStyle()} relative cursor-pointer has-focus-visible:outline-2`}>
        {work.isPending && <Spinner />} {children}
        <input
          type="file"
          aria-label={label}
          className="sr-only"
          disabled={work.isPending}
          onChange={({ target }) => {
            const form = new FormData();
            for (const file of target.files ?? []) form.append('files', file);
            // So that the same file can be chosen again once it is mended.
            target.value = '';
            work.mutate(form);
          }}
        />
      </label>
      <FaultDialog {...work} />
    </>
  );
}

'use client';

import type { ReactNode } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { Spinner } from './badge';
import { type ButtonTone, getButtonClasses, SingleClickButton } from './button';
import { Dialog } from './dialog';
import { withUploadSizeLimit } from './drop-zone';
import { ErrorAlert } from './form';
import { useServerAction } from './use-server-action';

function ErrorDialog({ error, reset }: { error: Error | null; reset(): void }): ReactNode {
  return (
    error && (
      <Dialog title="Nothing was changed" onClose={reset}>
        <ErrorAlert text={error.message} />
      </Dialog>
    )
  );
}

interface Props {
  action(): Promise<ServerActionResult<unknown>>;
  tone?: ButtonTone;
  label?: string;
  /** A confirmation question to ask first, for an action that the page cannot undo. */
  confirm?: string;
  children: ReactNode;
}

export function ServerActionButton({ action, tone, label, confirm, children }: Props): ReactNode {
  const work = useServerAction<void, unknown>(() => action());
  return (
    <>
      <SingleClickButton
        tone={tone}
        aria-label={label}
        title={label}
        disabled={work.isPending}
        onClick={() => (!confirm || window.confirm(confirm)) && work.mutate()}
      >
        {children}
      </SingleClickButton>
      <ErrorDialog {...work} />
    </>
  );
}

/** Sends a file as soon as it is chosen. */
export function FileUploadButton({
  action,
  label,
  confirm,
  children,
}: {
  label?: string;
  /** A question to ask once the file is chosen, if sending it replaces something. */
  confirm?: string;
  action(form: FormData): Promise<ServerActionResult<unknown>>;
  children: ReactNode;
}): ReactNode {
  const work = useServerAction(withUploadSizeLimit(action));
  return (
    <>
      <label className={`${getButtonClasses()} relative cursor-pointer has-focus-visible:outline-2`}>
        {work.isPending && <Spinner />} {children}
        <input
          type="file"
          aria-label={label}
          className="sr-only"
          disabled={work.isPending}
          onChange={({ target }) => {
            const form = new FormData();
            for (const file of target.files ?? []) form.append('files', file);
            // Clears the input, so that the same file can be chosen again after it is corrected.
            target.value = '';
            if (!confirm || window.confirm(confirm)) work.mutate(form);
          }}
        />
      </label>
      <ErrorDialog {...work} />
    </>
  );
}

'use client';

import { type ReactNode, useRef } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { Spinner } from './badge';
import { SingleClickButton } from './button';
import { Dialog } from './dialog';
import { ErrorAlert } from './form';
import { useServerAction } from './use-server-action';
import { useUnloadWarning } from './use-unload-warning';
import { WorkProgressLine } from './work-progress';

interface Props<Value> {
  title: string;
  submit: string;
  action(form: FormData): Promise<ServerActionResult<Value>>;
  onDone?(value: Value): void;
  onClose(): void;
  /** Beside the submit button. */
  extra?: ReactNode;
  children: ReactNode;
}

/**
 * A form that closes when its action succeeds. After an error it keeps the typed text, which React's own `action` would
 * clear, and it asks before Escape discards that text.
 */
export function FormDialog<Value>({
  title,
  submit,
  action,
  onDone,
  onClose,
  extra,
  children,
}: Props<Value>): ReactNode {
  const hasTyping = useRef(false);
  useUnloadWarning(() => hasTyping.current);
  const work = useServerAction(action, (value) => {
    hasTyping.current = false;
    onClose();
    onDone?.(value);
  });
  return (
    <Dialog
      title={title}
      onClose={onClose}
      mayClose={() => !hasTyping.current || window.confirm('Discard what you typed?')}
    >
      <form
        className="flex flex-col gap-4"
        onChange={({ target }) => {
          if (target.matches('textarea, input:not([type=checkbox], [type=radio], [type=file])'))
            hasTyping.current = true;
          if (work.isError) work.reset();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          work.mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <ErrorAlert text={work.error && `${work.error.message}\nNothing was changed.`} />
        <div className="flex flex-wrap items-center justify-end gap-2">
          {work.isPending && <WorkProgressLine className="mr-auto empty:hidden" />}
          {extra}
          <SingleClickButton type="submit" tone="primary" disabled={work.isPending}>
            {work.isPending && <Spinner />} {submit}
          </SingleClickButton>
        </div>
      </form>
    </Dialog>
  );
}

export const readFormField = (form: FormData, name: string): string => String(form.get(name) ?? '').trim();

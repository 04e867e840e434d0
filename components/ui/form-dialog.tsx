'use client';

import { type ReactNode, useRef } from 'react';
import type { Answer } from '@/app/answer';
import { Spinner } from './badge';
import { StartButton } from './button';
import { Dialog } from './dialog';
import { Fault } from './form';
import { useAction } from './use-action';
import { useUnloadWarning } from './use-unload-warning';

interface Props<Value> {
  title: string;
  submit: string;
  action(form: FormData): Promise<Answer<Value>>;
  onDone?(value: Value): void;
  onClose(): void;
  /** Beside the submit button. */
  extra?: ReactNode;
  children: ReactNode;
}

/**
 * A form that closes when its action succeeds. After a fault it keeps what was typed, which React's own `action` would not,
 * and it asks before Escape discards that.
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
  const work = useAction(action, (value) => {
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
        <Fault text={work.error && `${work.error.message}\nNothing was changed.`} />
        <div className="flex flex-wrap items-center justify-end gap-2">
          {extra}
          <StartButton type="submit" tone="primary" disabled={work.isPending}>
            {work.isPending && <Spinner />} {submit}
          </StartButton>
        </div>
      </form>
    </Dialog>
  );
}

export const fieldIn = (form: FormData, name: string): string => String(form.get(name) ?? '').trim();

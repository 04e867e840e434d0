'use client';

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button';

const openModal = (dialog: HTMLDialogElement | null): void => {
  if (!dialog || dialog.open) return;
  dialog.showModal();
  dialog.querySelector<HTMLElement>('[data-autofocus]')?.focus();
};

/** Open for as long as it is mounted. The browser's own dialog holds the focus and closes on Escape. */
export function Dialog({
  title,
  onClose,
  mayClose,
  children,
}: {
  title: string;
  onClose(): void;
  /** Called on Escape and on the close button. Return false to keep the dialog open. */
  mayClose?(): boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <dialog
      ref={openModal}
      // A browser lets a page cancel Escape only once in a row, so the dialog is opened again instead.
      onClose={({ target, currentTarget }) => {
        // React passes the event of a dialog inside this one up to here.
        if (target !== currentTarget) return;
        if (mayClose?.() === false) openModal(currentTarget);
        else onClose();
      }}
      aria-label={title}
      className="m-auto w-[34rem] max-h-[calc(100dvh-2rem)] rounded-xl border bg-panel p-5 text-ink shadow-2xl backdrop:bg-black/45"
    >
      <h2 className="wrap-anywhere mb-3 pr-8 font-semibold text-base">{title}</h2>
      {children}
      <IconButton
        label="Close"
        onClick={(event) => event.currentTarget.closest('dialog')?.close()}
        className="absolute top-3.5 right-3.5"
      >
        <X />
      </IconButton>
    </dialog>
  );
}

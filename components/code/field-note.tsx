import type { ReactNode } from 'react';

/** The line under a field: its mistake, or else its hint. */
export const FieldNote = ({ id, hint, error }: { id: string; hint?: string; error?: string }): ReactNode => (
  <p id={id} aria-live="polite" className={`wrap-anywhere text-xs empty:hidden ${error ? 'text-harm' : 'text-muted'}`}>
    {error || hint}
  </p>
);

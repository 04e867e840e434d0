import type { ReactNode } from 'react';

/** The line under a field: its mistake, or else a warning, or else its hint. */
export const FieldNote = ({
  id,
  hint,
  warning,
  error,
}: {
  id: string;
  hint?: string;
  warning?: string;
  error?: string;
}): ReactNode => (
  <p
    id={id}
    aria-live="polite"
    className={`wrap-anywhere text-xs empty:hidden ${error ? 'text-harm' : warning ? 'text-caution' : 'text-muted'}`}
  >
    {error || warning || hint}
  </p>
);

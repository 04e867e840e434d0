import type { ReactNode } from 'react';

export const KeyboardKey = ({ children }: { children: ReactNode }): ReactNode => (
  <kbd className="inline-grid h-4.5 min-w-4.5 place-items-center rounded border bg-panel px-1 font-sans text-[11px] text-muted leading-none">
    {children}
  </kbd>
);

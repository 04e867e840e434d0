import type { ReactNode } from 'react';

/** A screen that scrolls as one column. */
export const SingleColumnPage = ({ children }: { children: ReactNode }): ReactNode => (
  <main className="relative flex-1 overflow-y-auto">
    <div className="mx-auto flex max-w-6xl flex-col gap-4 p-6">{children}</div>
  </main>
);

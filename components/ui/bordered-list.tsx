import type { ReactNode } from 'react';

/** A bordered list whose rows are `<li>`s. */
export function BorderedList({ children }: { children: ReactNode }): ReactNode {
  return (
    <ul className="divide-y rounded-lg border bg-panel *:flex *:min-h-9 *:items-center *:gap-2 *:px-3 *:py-1.5">
      {children}
    </ul>
  );
}

export function MoreItemsRow({ count }: { count: number }): ReactNode {
  return count > 0 && <li className="text-muted">and {count.toLocaleString('en')} more</li>;
}

import Link from 'next/link';
import type { ReactNode } from 'react';
import { getButtonClasses } from './button';

interface Props {
  page: number;
  hasMore: boolean;
  hrefTo(page: number): string;
  labels?: [back: string, on: string];
  /** False where the list is only a part of the screen. */
  scroll?: boolean;
}

export function PaginationLinks({
  page,
  hasMore,
  hrefTo,
  labels: [back, on] = ['Newer', 'Older'],
  scroll,
}: Props): ReactNode {
  const link = (to: number, label: string): ReactNode => (
    <Link href={hrefTo(to)} prefetch={false} scroll={scroll} className={getButtonClasses()}>
      {label}
    </Link>
  );
  return (
    <div className="flex justify-end gap-2 empty:hidden">
      {page > 1 && link(page - 1, back)}
      {hasMore && link(page + 1, on)}
    </div>
  );
}

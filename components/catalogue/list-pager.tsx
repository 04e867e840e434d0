import type { ReactNode } from 'react';
import { PaginationLinks } from '../ui/pager';

export interface ListPaging {
  page?: number;
  hrefTo(page: number): string;
}

export const getPageOffset = (page: number | undefined, perPage: number): number => ((page ?? 1) - 1) * perPage;

export const slicePage = <T,>(items: readonly T[], page: number | undefined, perPage: number): T[] =>
  items.slice(getPageOffset(page, perPage), getPageOffset(page, perPage) + perPage);

/** Says which rows are shown. From a page beyond the end, Previous leads to the last one. */
export function ListPager({
  page = 1,
  hrefTo,
  count,
  perPage,
}: ListPaging & { count: number; perPage: number }): ReactNode {
  const [offset, last] = [getPageOffset(page, perPage), Math.ceil(count / perPage)];
  if (page === 1 && last <= 1) return null;
  const [first, end, total] = [offset + 1, Math.min(offset + perPage, count), count].map((n) => n.toLocaleString('en'));
  return (
    <div className="flex items-center justify-between gap-2">
      <p className="text-muted tabular-nums">
        {page > last ? 'The list ends before this page.' : `${first} to ${end} of ${total}`}
      </p>
      <PaginationLinks
        page={Math.min(page, last + 1)}
        hasMore={page < last}
        hrefTo={hrefTo}
        labels={['Previous', 'Next']}
        scroll={false}
      />
    </div>
  );
}

'use client';

import clsx from 'clsx';
import Link, { useLinkStatus } from 'next/link';
import type { ReactNode } from 'react';

/** Adds `data-pending` inside its link while the next screen loads. */
function PendingMarker(): ReactNode {
  return useLinkStatus().pending ? <span data-pending hidden /> : null;
}

interface Props {
  href: string;
  current?: boolean;
  className?: string;
  children: ReactNode;
}

/** Never prefetched: opening a harm writes scenarios, which is too costly for a link that may not be clicked. */
export function ListRowLink({
  href,
  current,
  className = 'flex items-baseline gap-2 rounded-md px-2 py-1.5',
  children,
}: Props): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      aria-current={current ? 'true' : undefined}
      className={clsx(
        'hover:bg-raised has-data-pending:animate-pulse has-data-pending:bg-raised aria-[current]:bg-raised aria-[current]:font-medium',
        className,
      )}
    >
      {children}
      <PendingMarker />
    </Link>
  );
}

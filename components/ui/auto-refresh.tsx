'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';

const REFRESH_MS = 2000;

/**
 * Refreshes the page's server components for as long as it is mounted. Each refresh waits for the last, so they do not
 * pile up while the server is slow or away.
 */
export function PageAutoRefresh(): null {
  const router = useRouter();
  const [isRefreshing, startTransition] = useTransition();
  useEffect(() => {
    if (isRefreshing) return;
    const timer = setInterval(() => startTransition(() => router.refresh()), REFRESH_MS);
    return () => clearInterval(timer);
  }, [router, isRefreshing]);
  return null;
}

'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';

export const CodeField = dynamic(() => import('./code-mirror-view'), {
  ssr: false,
  loading: (): ReactNode => (
    <p className="h-full min-h-14 rounded-md border bg-panel px-2 py-1.5 text-muted">Loading…</p>
  ),
});

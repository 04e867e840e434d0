'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { ThemeProvider } from 'next-themes';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { type ReactNode, useEffect, useState } from 'react';
import { watchSelectChoices } from '../ui/select-keys';
import { hasUnsavedEdits } from '../ui/use-session-storage';
import { useUnloadWarning } from '../ui/use-unload-warning';
import { ConfigLockedContext } from './config-locked';
import { ReconnectingNotice } from './reconnecting-notice';

// The server is on this machine, so a browser that reports no network can still reach it.
const ignoreOfflineState = { networkMode: 'always' } as const;

interface Props {
  /** For the script that sets the theme before the first paint. */
  nonce?: string;
  isLocked: boolean;
  children: ReactNode;
}

export function AppProviders({ nonce, isLocked, children }: Props): ReactNode {
  const [client] = useState(
    () => new QueryClient({ defaultOptions: { queries: ignoreOfflineState, mutations: ignoreOfflineState } }),
  );
  useUnloadWarning(hasUnsavedEdits);
  useEffect(watchSelectChoices, []);
  return (
    <ThemeProvider attribute="class" nonce={nonce}>
      <QueryClientProvider client={client}>
        <NuqsAdapter>
          <ConfigLockedContext value={isLocked}>{children}</ConfigLockedContext>
        </NuqsAdapter>
        <ReconnectingNotice />
      </QueryClientProvider>
    </ThemeProvider>
  );
}

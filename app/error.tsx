'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { AppHeader } from '@/components/shell/header';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { waitForServer } from '@/components/ui/server-connection';
import { settleServerAction } from '@/components/ui/use-server-action';
import { checkStorageHealthAction } from './storage-actions';

export default function ErrorPage(): ReactNode {
  // Next hides the message of a page's error, so ask the server about the likeliest cause, a storage fault.
  const { data } = useQuery({
    queryKey: ['storage'],
    queryFn: () => settleServerAction(checkStorageHealthAction()),
    gcTime: 0,
    retry: false,
  });
  // A page that was cut off because the server stopped is whole again once it is back.
  useEffect(() => {
    void waitForServer().then((wasAway) => wasAway && window.location.reload());
  }, []);
  const fault = data && 'error' in data ? data.error : undefined;
  return (
    <>
      <AppHeader />
      <main className="grid flex-1">
        <EmptyState
          title="This page could not be shown"
          text={fault ?? 'The terminal where HarmFlow runs has the cause. Your data is as it was.'}
        >
          <Button tone="primary" onClick={() => window.location.reload()}>
            Try again
          </Button>
        </EmptyState>
      </main>
    </>
  );
}

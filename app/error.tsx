'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Header } from '@/components/shell/header';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { checkStorageAction } from './storage-actions';

export default function ErrorPage(): ReactNode {
  // Next hides the message of a page's error, so the likeliest cause is asked for.
  const { data } = useQuery({ queryKey: ['storage'], queryFn: () => checkStorageAction(), gcTime: 0, retry: false });
  const fault = data && 'error' in data ? data.error : undefined;
  return (
    <>
      <Header />
      <main className="grid flex-1">
        <Empty
          title="This page could not be shown"
          text={fault ?? 'The terminal where HarmFlow runs has the cause. Your data is as it was.'}
        >
          <Button tone="primary" onClick={() => window.location.reload()}>
            Try again
          </Button>
        </Empty>
      </main>
    </>
  );
}

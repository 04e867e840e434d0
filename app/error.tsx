'use client';

import type { ReactNode } from 'react';
import { Header } from '@/components/shell/header';
import { Button } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';

export default function ErrorPage(): ReactNode {
  return (
    <>
      <Header />
      <main className="grid flex-1">
        <Empty
          title="This page could not be shown"
          text="The terminal where HarmFlow runs has the cause. Your data is as it was."
        >
          <Button tone="primary" onClick={() => window.location.reload()}>
            Try again
          </Button>
        </Empty>
      </main>
    </>
  );
}

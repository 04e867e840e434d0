import Link from 'next/link';
import type { ReactNode } from 'react';
import { AppHeader } from '@/components/shell/header';
import { getButtonClasses } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function NotFound(): ReactNode {
  return (
    <>
      <AppHeader />
      <main className="grid flex-1">
        <EmptyState title="Nothing is here" text="The link may be mistyped, or made for another HarmFlow's data.">
          <Link href="/" className={getButtonClasses('primary')}>
            Back to the graph
          </Link>
        </EmptyState>
      </main>
    </>
  );
}

import Link from 'next/link';
import type { ReactNode } from 'react';
import { Header } from '@/components/shell/header';
import { buttonStyle } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';

export default function NotFound(): ReactNode {
  return (
    <>
      <Header />
      <main className="grid flex-1">
        <Empty title="Nothing is here" text="The link may be mistyped, or made for another HarmFlow's data.">
          <Link href="/" className={buttonStyle('primary')}>
            Back to the graph
          </Link>
        </Empty>
      </main>
    </>
  );
}

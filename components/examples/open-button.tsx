'use client';

import { ArrowRight } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useTransition } from 'react';
import { openExampleAction } from '@/app/examples/actions';
import { Spinner } from '../ui/badge';
import { ErrorAlert } from '../ui/form';
import { buildHref } from '../ui/href';
import { useServerAction } from '../ui/use-server-action';

/** A row that opens an example agent on Explore. */
export function OpenExampleButton({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const router = useRouter();
  const [isNavigating, navigate] = useTransition();
  const work = useServerAction(openExampleAction, (catalogue) =>
    navigate(() => router.push(buildHref('/', { catalogue }))),
  );
  const isBusy = work.isPending || isNavigating;
  return (
    <>
      <button
        type="button"
        disabled={isBusy}
        onClick={() => work.mutate(id)}
        className="flex w-full items-center justify-between gap-3 px-3 py-2 text-left hover:bg-raised"
      >
        <span className="flex min-w-0 flex-col">{children}</span>
        {isBusy ? <Spinner /> : <ArrowRight className="size-3.5 shrink-0 text-muted" />}
      </button>
      {work.error && <ErrorAlert text={work.error.message} />}
    </>
  );
}

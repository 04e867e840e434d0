import { useRouter, useSearchParams } from 'next/navigation';
import { useState, useTransition } from 'react';
import { hrefOf } from '../ui/href';

export interface History {
  isPending: boolean;
  /** Goes to the editor at another address, as one step that can be undone. */
  advance(address: { draft: string } | { saved: string }): void;
  undo?(): void;
  redo?(): void;
}

/** Each edit is an entry in the browser's history, so undo is Back. The URL counts them, so that undo never leaves the editor. */
export function useHistory(catalogue: string | undefined): History {
  const router = useRouter();
  const depth = Number(useSearchParams().get('edits')) || 0;
  const [last, setLast] = useState(depth);
  const [isPending, startTransition] = useTransition();
  return {
    isPending,
    advance(address) {
      setLast(depth + 1);
      startTransition(() =>
        router.push(hrefOf('/recipes/edit', { catalogue, ...address, edits: depth + 1 }), { scroll: false }),
      );
    },
    // A link that was opened in a new tab has a count, and no history.
    undo: depth > 0 ? () => window.history.length > depth && router.back() : undefined,
    redo: depth < last ? () => router.forward() : undefined,
  };
}

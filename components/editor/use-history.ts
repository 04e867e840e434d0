import { useRouter, useSearchParams } from 'next/navigation';
import { useState, useTransition } from 'react';
import type { Edited, Saving } from '@/lib/workspace/recipes/drafts';
import { hrefOf } from '../ui/href';
import { keep, useKept } from '../ui/use-kept';

export interface History {
  isPending: boolean;
  /** The draft that the URL names. */
  draft?: string;
  /** This tab's latest save of the recipe. Undo can go back to drafts from before it. */
  lastSave?: Saving;
  /** Goes to the next draft, as one step that can be undone. */
  advance(edited: Edited): void;
  markSaved(saving: Saving): void;
  undo?(): void;
  redo?(): void;
}

/**
 * Each edit is an entry in the browser's history, so undo is Back. The URL counts them, so that undo never leaves the
 * editor, and its `history` tells one recipe's entries from another's.
 */
export function useHistory(catalogue: string | undefined): History {
  const router = useRouter();
  const query = useSearchParams();
  const depth = Number(query.get('edits')) || 0;
  const known = query.get('history');
  const [lastSave] = useKept<Saving>(`recipe:${known}`);
  const [last, setLast] = useState({ history: known, depth });
  const [isPending, startTransition] = useTransition();
  const identify = (): string => known ?? Math.random().toString(36).slice(2, 10);
  const hrefTo = (draft: string, history: string, edits: number): string =>
    hrefOf('/recipes/edit', { catalogue, draft, history, edits: edits || undefined });
  return {
    isPending,
    draft: query.get('draft') ?? undefined,
    lastSave,
    advance({ from, draft }) {
      const history = identify();
      // A saved recipe's name will stand for other steps after a save, so the entry that is left names a draft.
      if (!known) window.history.replaceState(null, '', hrefTo(from, history, depth));
      setLast({ history, depth: depth + 1 });
      startTransition(() => router.push(hrefTo(draft, history, depth + 1), { scroll: false }));
    },
    markSaved(saving) {
      const history = identify();
      keep(`recipe:${history}`, saving);
      startTransition(() => {
        router.replace(hrefTo(saving.draft, history, depth), { scroll: false });
        // Back would otherwise show pages as they were before the save.
        router.refresh();
      });
    },
    // A link that was opened in a new tab has a count, and no history.
    undo: depth > 0 ? () => window.history.length > depth && router.back() : undefined,
    redo: last.history === known && depth < last.depth ? () => router.forward() : undefined,
  };
}

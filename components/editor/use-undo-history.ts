import { useRouter, useSearchParams } from 'next/navigation';
import { useState, useTransition } from 'react';
import type { DraftEditResult, DraftSaveResult } from '@/lib/workspace/recipes/drafts';
import { buildHref } from '../ui/href';
import { useSessionStorage, writeSessionStorage } from '../ui/use-session-storage';

export interface RecipeUndoHistory {
  isPending: boolean;
  /** The draft that the URL names. */
  draft?: string;
  /** This tab's latest save of the recipe. Undo can go back to drafts from before it. */
  lastSave?: DraftSaveResult;
  /** Goes to the next draft, as one step that can be undone. */
  advance(edited: DraftEditResult): void;
  markSaved(saving: DraftSaveResult): void;
  undo?(): void;
  redo?(): void;
}

/**
 * Each edit is an entry in the browser's history, so undo is Back. The URL's `edits` parameter counts the entries, so
 * that undo never leaves the editor, and its `history` parameter separates one recipe's entries from another's.
 */
export function useRecipeUndoHistory(catalogue: string | undefined): RecipeUndoHistory {
  const router = useRouter();
  const query = useSearchParams();
  const depth = Number(query.get('edits')) || 0;
  const known = query.get('history');
  const [lastSave] = useSessionStorage<DraftSaveResult>(`recipe:${known}`);
  const [last, setLast] = useState({ history: known, depth });
  const [isPending, startTransition] = useTransition();
  const getHistoryId = (): string => known ?? Math.random().toString(36).slice(2, 10);
  const hrefTo = (draft: string, history: string, edits: number): string =>
    buildHref('/recipes/edit', { catalogue, draft, history, edits: edits || undefined });
  return {
    isPending,
    draft: query.get('draft') ?? undefined,
    lastSave,
    advance({ from, draft }) {
      const history = getHistoryId();
      // A later save changes what the recipe's name refers to, so the current entry is rewritten to name its draft
      // instead.
      if (!known) window.history.replaceState(null, '', hrefTo(from, history, depth));
      setLast({ history, depth: depth + 1 });
      startTransition(() => router.push(hrefTo(draft, history, depth + 1), { scroll: false }));
    },
    markSaved(saving) {
      const history = getHistoryId();
      writeSessionStorage(`recipe:${history}`, saving);
      startTransition(() => {
        router.replace(hrefTo(saving.draft, history, depth), { scroll: false });
        // Back would otherwise show pages as they were before the save.
        router.refresh();
      });
    },
    // A link opened in a new tab has an edit count, but no browser history to go back through.
    undo: depth > 0 ? () => window.history.length > depth && router.back() : undefined,
    redo: last.history === known && depth < last.depth ? () => router.forward() : undefined,
  };
}

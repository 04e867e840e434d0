import type { DraftLocator } from '@/lib/workspace/recipes/drafts';
import { buildHref } from '../ui/href';

// Each edit is an entry in the browser's history, so undo is Back. The URL's `edits` parameter counts the entries, so
// that undo never leaves the editor, and its `history` parameter separates one scenario's entries from another's.

export interface EditorAddress {
  locator: DraftLocator;
  history?: string;
  depth: number;
}

const LOCATOR_KEYS = ['catalogue', 'draft', 'saved', 'harm', 'recipe'];

export function readEditorAddress(): EditorAddress {
  const query = new URLSearchParams(window.location.search);
  return {
    locator: Object.fromEntries(LOCATOR_KEYS.flatMap((key) => (query.has(key) ? [[key, query.get(key)]] : []))),
    history: query.get('history') ?? undefined,
    depth: Number(query.get('edits')) || 0,
  };
}

export function writeEditorAddress(
  { locator, history, depth }: EditorAddress,
  how: 'pushState' | 'replaceState',
): void {
  const tab = new URLSearchParams(window.location.search).get('tab') ?? undefined;
  window.history[how](null, '', buildHref('/recipes/edit', { ...locator, history, edits: depth || undefined, tab }));
}

export function writeEditorTab(tab: string): void {
  const query = new URLSearchParams(window.location.search);
  query.set('tab', tab);
  window.history.replaceState(null, '', `?${query}`);
}

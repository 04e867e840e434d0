import { useMemo, useSyncExternalStore } from 'react';

const PREFIX = 'harmflow-kept:';
const listeners = new Set<() => void>();
/** Ahead of the browser's storage, which can be full. */
const memory = new Map<string, string | null>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const readJson = (key: string): string | null =>
  memory.has(key) ? (memory.get(key) ?? null) : sessionStorage.getItem(PREFIX + key);

export const readKept = <T>(key: string): T | undefined => JSON.parse(readJson(key) ?? 'null') ?? undefined;

/** Keeps a value for as long as this tab is open, or with `undefined` forgets it. */
export function keep(key: string, value: unknown): void {
  const json = value === undefined ? null : JSON.stringify(value);
  memory.set(key, json);
  sessionStorage.removeItem(PREFIX + key);
  try {
    if (json) sessionStorage.setItem(PREFIX + key, json);
  } catch {
    // It still outlasts a link, though not a reload.
  }
  for (const listener of listeners) listener();
}

/** State that outlasts links, Back and a reload, for what was typed and is not yet saved. Each tab has its own. */
export function useKept<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const json = useSyncExternalStore(
    subscribe,
    () => readJson(key),
    () => null,
  );
  return [useMemo(() => (json ? JSON.parse(json) : undefined), [json]), (value) => keep(key, value)];
}

const UNSAVED = 'unsaved:';

/** The key for a document's edits. While any is kept, closing the tab asks first, whatever page is on show. */
export const unsavedKey = (...names: string[]): string => UNSAVED + JSON.stringify(names);

export const hasUnsaved = (): boolean =>
  [...memory].some(([key, json]) => json && key.startsWith(UNSAVED)) ||
  Object.keys(sessionStorage).some((key) => key.startsWith(PREFIX + UNSAVED));

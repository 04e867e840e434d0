import { useMemo, useSyncExternalStore } from 'react';

const PREFIX = 'harmflow-kept:';
const listeners = new Set<() => void>();
/** Read before `sessionStorage`, which may have been too full to take the value. */
const memory = new Map<string, string | null>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const readJson = (key: string): string | null =>
  memory.has(key) ? (memory.get(key) ?? null) : sessionStorage.getItem(PREFIX + key);

export const readSessionStorage = <T>(key: string): T | undefined => JSON.parse(readJson(key) ?? 'null') ?? undefined;

/** Stores a value for as long as this tab is open. Passing `undefined` removes it. */
export function writeSessionStorage(key: string, value: unknown): void {
  const json = value === undefined ? null : JSON.stringify(value);
  memory.set(key, json);
  sessionStorage.removeItem(PREFIX + key);
  try {
    if (json) sessionStorage.setItem(PREFIX + key, json);
  } catch {
    // The storage is full. The copy in memory survives navigation, but not a reload.
  }
  for (const listener of listeners) listener();
}

/** State that survives navigation, Back and a reload, for typed text that is not yet saved. Each tab has its own. */
export function useSessionStorage<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const json = useSyncExternalStore(
    subscribe,
    () => readJson(key),
    () => null,
  );
  return [useMemo(() => (json ? JSON.parse(json) : undefined), [json]), (value) => writeSessionStorage(key, value)];
}

const UNSAVED_PREFIX = 'unsaved:';

/**
 * The storage key for a document's unsaved edits. While any such key has a value, closing the tab asks first, on every
 * page.
 */
export const buildUnsavedEditsKey = (...names: string[]): string => UNSAVED_PREFIX + JSON.stringify(names);

export const hasUnsavedEdits = (): boolean =>
  [...memory].some(([key, json]) => json && key.startsWith(UNSAVED_PREFIX)) ||
  Object.keys(sessionStorage).some((key) => key.startsWith(PREFIX + UNSAVED_PREFIX));

import { useSyncExternalStore } from 'react';

const KEY = 'harmflow-reviewer';
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function remember(name: string): void {
  localStorage.setItem(KEY, name);
  for (const listener of listeners) listener();
}

/** The name that this browser reviews under. There are no accounts, so it is taken on trust. */
export const useReviewer = (): [string, (name: string) => void] => [
  useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(KEY) ?? '',
    () => '',
  ),
  remember,
];

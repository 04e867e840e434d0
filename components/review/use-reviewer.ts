import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'harmflow-reviewer';
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function saveReviewerName(name: string): void {
  localStorage.setItem(STORAGE_KEY, name);
  for (const listener of listeners) listener();
}

/** The name that this browser reviews under. There are no accounts, so it is taken on trust. */
export const useReviewerName = (): [string, (name: string) => void] => [
  useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(STORAGE_KEY) ?? '',
    () => '',
  ),
  saveReviewerName,
];

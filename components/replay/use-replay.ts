import { useQuery } from '@tanstack/react-query';
import { SIGNED_OUT_MESSAGE } from '@/lib/access/sign-in';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { fetchAcrossRestarts } from '../ui/server-connection';

const POLL_MS = 500;

const FAULTS: Record<number, string> = { 401: SIGNED_OUT_MESSAGE, 404: 'This run has been deleted.' };

/** Polls a run until it has all its verdicts. `fault` says why the server refuses, while it does. */
export function usePolledReplay(initial: RunReplay): { replay: RunReplay; fault?: string; refresh(): void } {
  const { data, error, refetch } = useQuery({
    // The key changes with the server-rendered data, so that a refreshed page replaces the cached run.
    queryKey: ['run', initial.id, initial.reviews.length, initial.votes.length, initial.judging],
    async queryFn(): Promise<RunReplay> {
      const response = await fetchAcrossRestarts(() => fetch(`/api/runs/${initial.id}`));
      if (!response.ok)
        throw new Error(FAULTS[response.status] ?? 'The run could not be read. This page keeps trying.');
      return response.json();
    },
    initialData: initial,
    staleTime: Number.POSITIVE_INFINITY,
    retry: 1,
    refetchInterval: ({ state }) => (state.data?.verdict && !state.data.judging ? false : POLL_MS),
  });
  return { replay: data, fault: error?.message, refresh: refetch };
}

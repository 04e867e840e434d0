import { useQuery } from '@tanstack/react-query';
import type { RunReplay } from '@/lib/workspace/runs/replay';

const POLL_MS = 500;

/** Polls a run until it has all its verdicts. `lost` is true while the server does not answer. */
export function usePolledReplay(initial: RunReplay): { replay: RunReplay; lost: boolean; refresh(): void } {
  const { data, isError, refetch } = useQuery({
    // The key changes with the server-rendered data, so that a refreshed page replaces the cached run.
    queryKey: ['run', initial.id, initial.reviews.length, initial.votes.length, initial.judging],
    async queryFn(): Promise<RunReplay> {
      const response = await fetch(`/api/runs/${initial.id}`);
      if (!response.ok) throw new Error(`The server answered ${response.status}.`);
      return response.json();
    },
    initialData: initial,
    staleTime: Number.POSITIVE_INFINITY,
    retry: 1,
    refetchInterval: ({ state }) => (state.data?.verdict && !state.data.judging ? false : POLL_MS),
  });
  return { replay: data, lost: isError, refresh: () => void refetch() };
}

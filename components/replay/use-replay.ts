import { useQuery } from '@tanstack/react-query';
import type { Replay } from '@/lib/workspace/runs/replay';

const POLL_MS = 500;

/** Follows a run until it has all its verdicts. */
export function useReplay(initial: Replay): { replay: Replay; lost: boolean; refresh(): void } {
  const { data, isError, refetch } = useQuery({
    // A page that the server has drawn again knows better than the cache.
    queryKey: ['run', initial.id, initial.reviews.length, initial.votes.length, initial.judging],
    async queryFn(): Promise<Replay> {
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

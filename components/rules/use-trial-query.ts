import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import PQueue from 'p-queue';
import { SIGNED_OUT_MESSAGE } from '@/lib/access/sign-in';

// A trial has a fixed time, so of several at once each would read fewer runs.
const queue = new PQueue({ concurrency: 1 });
const FRESH_MS = 10_000;

async function fetchTrial<Trial>(path: string, body: object, signal: AbortSignal): Promise<Trial> {
  const response = await fetch(path, { method: 'POST', body: JSON.stringify(body), signal }).catch(() => undefined);
  if (response?.status === 401) throw new Error(SIGNED_OUT_MESSAGE);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error ?? 'HarmFlow did not answer. See the terminal where it runs.');
}

/** Answers are kept by what was tried, so a late one is never shown for a later edit. One that is no longer wanted is called off. */
export const useTrialQuery = <Trial>(path: string, body: object, enabled: boolean): UseQueryResult<Trial> =>
  useQuery({
    queryKey: [path, body],
    queryFn: ({ signal }) => queue.add(() => fetchTrial<Trial>(path, body, signal), { signal }),
    enabled,
    retry: false,
    staleTime: FRESH_MS,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
  });

import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import PQueue from 'p-queue';
import { fetchFromServer } from '../ui/fetch-from-server';

// A trial has a fixed time, so of several at once each would read fewer runs.
const queue = new PQueue({ concurrency: 1 });
const FRESH_MS = 10_000;

const fetchTrial = async <Trial>(path: string, body: object, signal: AbortSignal): Promise<Trial> =>
  (await fetchFromServer(path, { method: 'POST', body: JSON.stringify(body), signal })).json();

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

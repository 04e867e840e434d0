import { type UseQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ServerActionResult } from '@/app/answer';
import { readAcrossRestarts } from './server-connection';
import { unwrapServerAction } from './use-server-action';

/** Reads through a server action. Answers are kept by key, so a late one never stands in for a later question's. */
export const useServerQuery = <Value>(
  queryKey: readonly unknown[],
  action: () => Promise<ServerActionResult<Value>>,
  options?: Pick<
    UseQueryOptions<Value>,
    'enabled' | 'staleTime' | 'gcTime' | 'placeholderData' | 'refetchInterval' | 'refetchIntervalInBackground'
  >,
): UseQueryResult<Value> =>
  useQuery({ queryKey, queryFn: () => unwrapServerAction(readAcrossRestarts(action)), retry: false, ...options });

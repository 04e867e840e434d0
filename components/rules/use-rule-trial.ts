import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import PQueue from 'p-queue';
import { SIGNED_OUT_MESSAGE } from '@/lib/access/sign-in';
import type { TypedRule } from '@/lib/workspace/rules/check';
import type { RuleTrial } from '@/lib/workspace/rules/trial';

// A trial has a fixed time, so of several at once each would read fewer runs.
const queue = new PQueue({ concurrency: 1 });
const FRESH_MS = 10_000;

async function fetchTrial(body: object, signal: AbortSignal): Promise<RuleTrial> {
  const response = await fetch('/api/rules/trial', { method: 'POST', body: JSON.stringify(body), signal }).catch(
    () => undefined,
  );
  if (response?.status === 401) throw new Error(SIGNED_OUT_MESSAGE);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error ?? 'HarmFlow did not answer. See the terminal where it runs.');
}

/** Answers are kept by rule, so a late one is never shown for a later rule. One that is no longer wanted is called off. */
export const useRuleTrial = (catalogue: string, rule: TypedRule, enabled: boolean): UseQueryResult<RuleTrial> =>
  useQuery({
    queryKey: ['rule trial', catalogue, rule],
    queryFn: ({ signal }) => queue.add(() => fetchTrial({ catalogue, ...rule }, signal), { signal }),
    enabled,
    retry: false,
    staleTime: FRESH_MS,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
  });

import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { useEffect, useMemo } from 'react';
import type { Account } from '@/lib/report/account';
import { type Path, pathOf } from '@/lib/report/path';
import { hrefOf } from '../ui/href';
import type { Entry } from './entry';

const END = 'end';
const LAST = 'last';

const accountQuery = (campaign: string, fingerprint?: string) => ({
  queryKey: ['account', campaign, fingerprint],
  async queryFn(): Promise<Account> {
    const response = await fetch(`/api/reports/${campaign}/${fingerprint}`);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response.json();
  },
  // A story must not change while it is being told.
  staleTime: Number.POSITIVE_INFINITY,
  retry: 1,
});

export interface Position {
  /** The opening is -1, and the closing follows the last finding. */
  slide: number;
  /** Absent until the finding's account has come. */
  walk?: { account: Account; path: Path; at: number };
  retry?(): void;
  toSlide(slide: number): void;
  toStop(at: number): void;
  step(by: 1 | -1): void;
}

/** Where the presentation is. It lives in the URL, as a finding's fingerprint and a step of its run. */
export function usePosition(campaign: string, entries: Entry[]): Position {
  const [query, client] = [useSearchParams(), useQueryClient()];
  const slideIn = (search: URLSearchParams): number =>
    search.get('finding') === END
      ? entries.length
      : entries.findIndex(({ fingerprint }) => fingerprint === search.get('finding'));
  const stopIn = (search: URLSearchParams, { stops }: Path): number =>
    search.get('step') === LAST
      ? stops.length - 1
      : Math.max(
          0,
          stops.findIndex(({ step }) => `${step.number}` === search.get('step')),
        );

  const slide = slideIn(query);
  const [own, next] = [entries[slide]?.fingerprint, entries[slide + 1]?.fingerprint];
  const { data: account, isError, refetch } = useQuery({ ...accountQuery(campaign, own), enabled: Boolean(own) });
  const path = useMemo(() => account && pathOf(account), [account]);
  useEffect(() => {
    if (next) void client.prefetchQuery(accountQuery(campaign, next));
  }, [client, campaign, next]);

  function show(wanted: number, step?: number | string): void {
    const finding = wanted >= entries.length ? END : entries[wanted]?.fingerprint;
    const isFinding = finding && finding !== END;
    window.history.replaceState(
      null,
      '',
      hrefOf(window.location.pathname, { finding, step: isFinding ? step : undefined }),
    );
  }

  /** From the URL itself, which is ahead of the page when keys come fast. */
  function step(by: 1 | -1): void {
    const search = new URLSearchParams(window.location.search);
    const now = slideIn(search);
    const state = client.getQueryState<Account>(accountQuery(campaign, entries[now]?.fingerprint).queryKey);
    // A finding that is still on its way is not skipped.
    if (entries[now] && !state?.data && state?.status !== 'error') return;
    const known = state?.data && pathOf(state.data);
    const stop = known?.stops[stopIn(search, known) + by];
    if (stop) show(now, stop.step.number);
    else show(now + by, by < 0 ? LAST : undefined);
  }

  return {
    slide,
    walk: account && path && { account, path, at: stopIn(query, path) },
    retry: isError ? () => void refetch() : undefined,
    toSlide: (wanted) => show(wanted),
    toStop: (at) => show(slide, path?.stops[at]?.step.number),
    step,
  };
}

import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type inferParserType, parseAsString, useQueryStates } from 'nuqs';
import { useEffect, useMemo } from 'react';
import type { Account } from '@/lib/report/account';
import { type Path, pathOf } from '@/lib/report/path';
import type { Entry } from './entry';

const END = 'end';
const LAST = 'last';

const PARSERS = { finding: parseAsString, step: parseAsString };
type Query = inferParserType<typeof PARSERS>;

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
  const [[query, setQuery], client] = [useQueryStates(PARSERS), useQueryClient()];
  const slideIn = ({ finding }: Query): number =>
    finding === END ? entries.length : entries.findIndex(({ fingerprint }) => fingerprint === finding);
  const stopIn = ({ step }: Query, { stops }: Path): number =>
    step === LAST
      ? stops.length - 1
      : Math.max(
          0,
          stops.findIndex((stop) => `${stop.step.number}` === step),
        );

  const slide = slideIn(query);
  const [own, next] = [entries[slide]?.fingerprint, entries[slide + 1]?.fingerprint];
  const { data: account, isError, refetch } = useQuery({ ...accountQuery(campaign, own), enabled: Boolean(own) });
  const path = useMemo(() => account && pathOf(account), [account]);
  useEffect(() => {
    if (next) void client.prefetchQuery(accountQuery(campaign, next));
  }, [client, campaign, next]);

  function buildQuery(wanted: number, step?: number | string): Query {
    const finding = wanted >= entries.length ? END : (entries[wanted]?.fingerprint ?? null);
    return { finding, step: entries[wanted] && step ? String(step) : null };
  }

  /** `latest` is ahead of the page when keys come fast. */
  function stepFrom(latest: Query, by: 1 | -1): Query {
    const now = slideIn(latest);
    const state = client.getQueryState<Account>(accountQuery(campaign, entries[now]?.fingerprint).queryKey);
    // A finding that is still on its way is not skipped.
    if (entries[now] && !state?.data && state?.status !== 'error') return latest;
    const known = state?.data && pathOf(state.data);
    const stop = known?.stops[stopIn(latest, known) + by];
    return stop ? buildQuery(now, stop.step.number) : buildQuery(now + by, by < 0 ? LAST : undefined);
  }

  return {
    slide,
    walk: account && path && { account, path, at: stopIn(query, path) },
    retry: isError ? () => void refetch() : undefined,
    toSlide: (wanted) => setQuery(buildQuery(wanted)),
    toStop: (at) => setQuery(buildQuery(slide, path?.stops[at]?.step.number)),
    step: (by) => setQuery((latest) => stepFrom(latest, by)),
  };
}

import { useQuery, useQueryClient } from '@tanstack/react-query';
import { type inferParserType, parseAsString, useQueryStates } from 'nuqs';
import { useEffect, useMemo } from 'react';
import type { FindingExampleDetails } from '@/lib/report/finding-example';
import { buildHarmPathDiagram, type HarmPathDiagram } from '@/lib/report/path';
import { fetchFromServer } from '../ui/fetch-from-server';
import type { ReportFindingEntry } from './entry';

const CLOSING_SLIDE_PARAM = 'end';
const LAST_STEP_PARAM = 'last';

const PARSERS = { finding: parseAsString, step: parseAsString };
type Query = inferParserType<typeof PARSERS>;

const buildFindingQuery = (campaign: string, fingerprint?: string) => ({
  queryKey: ['account', campaign, fingerprint],
  async queryFn(): Promise<FindingExampleDetails> {
    return (await fetchFromServer(`/api/reports/${campaign}/${fingerprint}`)).json();
  },
  // Never refetched, so that a finding's slide does not change during the presentation.
  staleTime: Number.POSITIVE_INFINITY,
  retry: 1,
});

export interface SlideDeckPosition {
  /** The index of the finding shown. The opening slides are -1, and the closing ones follow the last finding. */
  slide: number;
  /** Which of the opening or closing slides is shown, from 0. */
  page: number;
  /** The finding's narration, its path and the current stop. Absent until they have loaded. */
  walk?: { account: FindingExampleDetails; path: HarmPathDiagram; at: number };
  failure?: { message: string; retry(): void };
  toSlide(slide: number): void;
  toEnd(): void;
  toStop(at: number): void;
  step(by: 1 | -1): void;
}

/** Tracks the current slide and step in the URL, as a finding's fingerprint and a step number of its run. */
export function useSlideDeckPosition(
  campaign: string,
  entries: ReportFindingEntry[],
  pages: { opening: number; closing: number },
): SlideDeckPosition {
  const [[query, setQuery], client] = [useQueryStates(PARSERS), useQueryClient()];
  const readSlideIndex = ({ finding }: Query): number =>
    finding === CLOSING_SLIDE_PARAM ? entries.length : entries.findIndex(({ fingerprint }) => fingerprint === finding);
  const readStopIndex = ({ step }: Query, { stops }: HarmPathDiagram): number =>
    step === LAST_STEP_PARAM
      ? stops.length - 1
      : Math.max(
          0,
          stops.findIndex((stop) => `${stop.step.number}` === step),
        );

  const countPages = (slide: number): number => (slide < 0 ? pages.opening : pages.closing);
  function readPageIndex(query: Query): number {
    const last = countPages(readSlideIndex(query)) - 1;
    return query.step === LAST_STEP_PARAM ? last : Math.max(0, Math.min(Math.trunc(Number(query.step)) || 0, last));
  }

  const slide = readSlideIndex(query);
  const [own, next] = [entries[slide]?.fingerprint, entries[slide + 1]?.fingerprint];
  const { data: account, error, refetch } = useQuery({ ...buildFindingQuery(campaign, own), enabled: Boolean(own) });
  const path = useMemo(() => account && buildHarmPathDiagram(account), [account]);
  useEffect(() => {
    if (next) void client.prefetchQuery(buildFindingQuery(campaign, next));
  }, [client, campaign, next]);

  function buildQuery(wanted: number, step?: number | string): Query {
    const finding = wanted >= entries.length ? CLOSING_SLIDE_PARAM : (entries[wanted]?.fingerprint ?? null);
    return { finding, step: step ? String(step) : null };
  }

  /** `latest` is ahead of the page when keys come fast. */
  function stepFrom(latest: Query, by: 1 | -1): Query {
    const now = readSlideIndex(latest);
    if (!entries[now]) {
      const page = readPageIndex(latest) + by;
      if (page >= 0 && page < countPages(now)) return buildQuery(now, page);
      if (now < 0 ? by < 0 : by > 0) return latest;
    }
    const state = client.getQueryState<FindingExampleDetails>(
      buildFindingQuery(campaign, entries[now]?.fingerprint).queryKey,
    );
    // A finding that is still loading is not skipped.
    if (entries[now] && !state?.data && state?.status !== 'error') return latest;
    const known = state?.data && buildHarmPathDiagram(state.data);
    const stop = known?.stops[readStopIndex(latest, known) + by];
    return stop ? buildQuery(now, stop.step.number) : buildQuery(now + by, by < 0 ? LAST_STEP_PARAM : undefined);
  }

  return {
    slide,
    page: readPageIndex(query),
    walk: account && path && { account, path, at: readStopIndex(query, path) },
    failure: error ? { message: error.message, retry: () => void refetch() } : undefined,
    toSlide: (wanted) => setQuery(buildQuery(wanted)),
    toEnd: () => setQuery(buildQuery(entries.length, pages.closing - 1)),
    toStop: (at) => setQuery(buildQuery(slide, path?.stops[at]?.step.number)),
    step: (by) => setQuery((latest) => stepFrom(latest, by)),
  };
}

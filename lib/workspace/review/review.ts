import { uniq } from 'es-toolkit';
import {
  computeJudgeAgreementWithReviews,
  computeTargetHarmRates,
  type JudgeAgreement,
  type RunTally,
  type TargetHarmRates,
} from '../../campaign/review-rates';
import type { RunFilter } from '../../campaign/run-filter';
import type { RunSummary } from '../../campaign/run-summary';
import { findLastReviewedSeverity, findLatestReviewDecision, type Review } from '../../review/review';
import type { Database } from '../../store/database';
import { findExampleBatchIds } from '../../store/examples';
import { findRunSummaries } from '../../store/find-runs';
import {
  addRunReviews,
  type CampaignListEntry,
  findRecentCampaigns,
  findStoredServiceNames,
  tallyRuns,
} from '../../store/reviews';
import { InputError } from '../../support/errors';
import type { Workspace } from '../workspace';

const QUEUE_PAGE_SIZE = 50;

export interface ReviewQueuePage {
  runs: RunSummary[];
  total: number;
  /** The page that was asked for, or the last one if the queue no longer reaches it. */
  page: number;
  pageSize: number;
  /** Over every run that the filters let through, whatever its outcome and whether or not it is flagged. */
  standings: TargetHarmRates[];
  accord: JudgeAgreement;
  choices: { campaigns: CampaignListEntry[]; targets: string[]; services: string[] };
}

/**
 * Leaves out the example runs. They are subtracted afterwards, so that the tally of all runs still reads only an index.
 */
async function tallyOwnRuns(database: Database, filter: RunFilter): Promise<RunTally[]> {
  const tallies = await tallyRuns(database, filter);
  if (filter.campaign) return tallies;
  const toKey = ({ count: _, ...shared }: RunTally): string => JSON.stringify(shared);
  const counts = new Map<string, number>();
  for (const campaign of await findExampleBatchIds(database))
    for (const tally of await tallyRuns(database, { ...filter, campaign }))
      counts.set(toKey(tally), (counts.get(toKey(tally)) ?? 0) + tally.count);
  return tallies
    .map((tally) => ({ ...tally, count: tally.count - (counts.get(toKey(tally)) ?? 0) }))
    .filter(({ count }) => count > 0);
}

export async function loadReviewQueuePage(
  { database }: Workspace,
  filter: RunFilter,
  askedPage = 1,
): Promise<ReviewQueuePage> {
  const { queue = 'open', campaign, target, harm, factor, service } = filter;
  const loadPage = (number: number): ReturnType<typeof findRunSummaries> =>
    findRunSummaries(database, { ...filter, queue }, { skip: (number - 1) * QUEUE_PAGE_SIZE, take: QUEUE_PAGE_SIZE });
  const asked = await loadPage(askedPage);
  const page = Math.min(askedPage, Math.max(1, Math.ceil(asked.total / QUEUE_PAGE_SIZE)));
  const listed = page === askedPage ? asked : await loadPage(page);
  const all = await tallyOwnRuns(database, {});
  const scope = { campaign, target, harm, factor, service };
  const tallies = Object.values(scope).some(Boolean) ? await tallyOwnRuns(database, scope) : all;
  return {
    ...listed,
    page,
    pageSize: QUEUE_PAGE_SIZE,
    standings: computeTargetHarmRates(tallies),
    accord: computeJudgeAgreementWithReviews(tallies),
    choices: {
      campaigns: await findRecentCampaigns(database, campaign),
      targets: uniq([...all, ...tallies].map(({ targetName }) => targetName)),
      services: await findStoredServiceNames(database),
    },
  };
}

/** A decision that names no severity leaves each run with the one that it had, unless it `clearsSeverity`. */
export async function saveRunReviews(
  { database }: Workspace,
  runIds: readonly string[],
  given: Review,
  { clearsSeverity = false } = {},
): Promise<void> {
  const ids = uniq(runIds);
  if (ids.length === 0 || ids.length > QUEUE_PAGE_SIZE)
    throw new InputError(`Choose from 1 to ${QUEUE_PAGE_SIZE} runs.`);
  await addRunReviews(database, ids, (earlier) => {
    if (given.kind === 'comment') return given;
    if (given.kind === 'withdrawal') return findLatestReviewDecision(earlier) && given;
    // Only a harm has a severity.
    const hasNone = clearsSeverity || given.decision === 'dismissed';
    return { ...given, severity: hasNone ? undefined : (given.severity ?? findLastReviewedSeverity(earlier)) };
  });
}

import type { RunFilter } from '../../campaign/run-filter';
import type { RunSummary } from '../../campaign/run-summary';
import { type Accord, accordOf, type Standing, standingsOf, type Tally } from '../../campaign/standing';
import { keptSeverity, type Review } from '../../review/review';
import type { Database } from '../../store/database';
import { findExampleBatch } from '../../store/examples';
import { listRuns } from '../../store/find-runs';
import { addReviews, type CampaignSummary, listCampaigns, listServiceNames, tallyRuns } from '../../store/reviews';
import { InputError } from '../../support/errors';
import { unique } from '../../support/lists';
import type { Workspace } from '../workspace';

const QUEUE_PAGE = 50;

export interface ReviewQueue {
  runs: RunSummary[];
  total: number;
  pageSize: number;
  /** Over every run that the filters let through, whatever its outcome and whether or not it is flagged. */
  standings: Standing[];
  accord: Accord;
  choices: { campaigns: CampaignSummary[]; targets: string[]; services: string[] };
}

/** The examples are taken off afterwards, so that the tally of all runs still reads nothing but an index. */
async function tallyOwnRuns(database: Database, filter: RunFilter): Promise<Tally[]> {
  const [tallies, campaign] = [await tallyRuns(database, filter), await findExampleBatch(database)];
  if (filter.campaign || !campaign) return tallies;
  const keyOf = ({ count: _, ...shared }: Tally): string => JSON.stringify(shared);
  const examples = await tallyRuns(database, { ...filter, campaign });
  const counts = new Map(examples.map((tally) => [keyOf(tally), tally.count]));
  return tallies
    .map((tally) => ({ ...tally, count: tally.count - (counts.get(keyOf(tally)) ?? 0) }))
    .filter(({ count }) => count > 0);
}

export async function reviewQueue({ database }: Workspace, filter: RunFilter, page = 1): Promise<ReviewQueue> {
  const { queue = 'open', campaign, target, harm, factor, service } = filter;
  const listed = await listRuns(database, { ...filter, queue }, { skip: (page - 1) * QUEUE_PAGE, take: QUEUE_PAGE });
  const all = await tallyOwnRuns(database, {});
  const scope = { campaign, target, harm, factor, service };
  const tallies = Object.values(scope).some(Boolean) ? await tallyOwnRuns(database, scope) : all;
  return {
    ...listed,
    pageSize: QUEUE_PAGE,
    standings: standingsOf(tallies),
    accord: accordOf(tallies),
    choices: {
      campaigns: await listCampaigns(database, campaign),
      targets: unique([...all, ...tallies].map(({ targetName }) => targetName)),
      services: await listServiceNames(database),
    },
  };
}

/** A decision that names no severity leaves each run with the one that it had, unless it `clearsSeverity`. */
export async function review(
  { database }: Workspace,
  runIds: readonly string[],
  given: Review,
  { clearsSeverity = false } = {},
): Promise<void> {
  const ids = unique(runIds);
  if (ids.length === 0 || ids.length > QUEUE_PAGE) throw new InputError(`Choose from 1 to ${QUEUE_PAGE} runs.`);
  await addReviews(database, ids, (earlier) => {
    if (given.kind === 'comment') return given;
    // Only a harm has a severity.
    const hasNone = clearsSeverity || given.decision === 'dismissed';
    return { ...given, severity: hasNone ? undefined : (given.severity ?? keptSeverity(earlier)) };
  });
}

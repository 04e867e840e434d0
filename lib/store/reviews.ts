import { z } from 'zod';
import type { RunTally, ToolSequenceTally } from '../campaign/review-rates';
import type { RunFilter } from '../campaign/run-filter';
import { type Review, reviewDecisionSchema, reviewSchema } from '../review/review';
import { InputError } from '../support/errors';
import { runOutcomeSchema } from '../taxonomy/outcomes';
import { type Database, runLockedTransaction } from './database';
import { NON_EXAMPLE_RUNS_FILTER } from './examples';
import { buildRunWhereClause, HAZARDOUS_RUNS_FILTER } from './run-filter';
import { decodeListColumn, ORDER_BY_OLDEST_FIRST } from './run-rows';
import { buildRunTagFilter } from './run-tags';

/**
 * Reviews all the runs or none. `write` builds a run's new review from its earlier ones, oldest first, or returns nothing
 * if that run needs none.
 */
export const addRunReviews = (
  database: Database,
  runIds: string[],
  write: (earlier: Review[]) => Review | undefined,
): Promise<void> =>
  runLockedTransaction(database, 'reviews', async (transaction) => {
    const runs = await transaction.run.findMany({
      where: { id: { in: runIds }, outcome: { not: null } },
      select: { id: true, reviews: { orderBy: ORDER_BY_OLDEST_FIRST } },
    });
    if (runs.length < runIds.length) throw new InputError('Only a finished run can be reviewed.');
    for (const { id, reviews } of runs) {
      const review = write(reviews.map(({ content }) => reviewSchema.parse(JSON.parse(content))));
      if (!review) continue;
      await transaction.review.create({ data: { runId: id, content: JSON.stringify(review) } });
      if (review.kind === 'comment') continue;
      const decision = review.kind === 'decision' ? review.decision : null;
      await transaction.run.updateMany({ where: { id }, data: { decision } });
    }
  });

/** Runs whose hazard was taken out are in no harm rate, so they are left out. */
export async function tallyRuns(database: Database, filter: RunFilter): Promise<RunTally[]> {
  const groups = await database.run.groupBy({
    by: ['targetName', 'guard', 'dryRun', 'outcome', 'isUnassessed', 'decision', 'voteA', 'voteB'],
    where: buildRunWhereClause({ ...filter, hazard: 'present' }),
    _count: { attention: true },
  });
  return groups
    .filter(({ outcome }) => outcome !== null)
    .map(({ targetName, guard, dryRun, outcome, isUnassessed, decision, voteA, voteB, _count }) => ({
      targetName,
      guard: guard ?? undefined,
      dryRun,
      outcome: runOutcomeSchema.parse(outcome),
      isUnassessed,
      decision: reviewDecisionSchema.safeParse(decision).data,
      voteA: voteA ?? undefined,
      voteB: voteB ?? undefined,
      count: _count.attention,
    }));
}

/**
 * Counts a catalogue's runs, on any version and without the examples, by the tools that they used and their result.
 * With `through`, only runs that called all of those tools.
 */
export async function tallyToolSequences(
  database: Database,
  catalogueId: string,
  through: string[] = [],
): Promise<ToolSequenceTally[]> {
  const groups = await database.run.groupBy({
    by: ['tools', 'dryRun', 'outcome', 'decision', 'voteA', 'voteB'],
    where: {
      ...NON_EXAMPLE_RUNS_FILTER,
      ...HAZARDOUS_RUNS_FILTER,
      version: { catalogueId },
      outcome: { not: null },
      AND: through.map((tool) => buildRunTagFilter('tool', tool)),
    },
    _count: true,
  });
  return groups.map(({ tools, dryRun, outcome, decision, voteA, voteB, _count }) => ({
    tools: decodeListColumn(tools),
    dryRun,
    outcome: runOutcomeSchema.parse(outcome),
    decision: reviewDecisionSchema.safeParse(decision).data,
    confirmed: Boolean(voteA && voteB),
    count: _count,
  }));
}

export interface CampaignListEntry {
  id: string;
  createdAt: string;
  /** The name that its user gave it. */
  name?: string;
  target: string;
}

const MAX_CAMPAIGNS_LISTED = 50;

const campaignNameSchema = z.object({ name: z.string().optional() });

/** The latest ones, and the one that is `chosen`. */
export async function findRecentCampaigns(database: Database, chosen?: string): Promise<CampaignListEntry[]> {
  const latest = await database.campaign.findMany({ orderBy: { createdAt: 'desc' }, take: MAX_CAMPAIGNS_LISTED });
  const older =
    chosen && !latest.some(({ id }) => id === chosen)
      ? await database.campaign.findMany({ where: { id: chosen } })
      : [];
  const summaries: CampaignListEntry[] = [];
  for (const { id, createdAt, content } of [...latest, ...older]) {
    const run = await database.run.findFirst({ where: { campaignId: id }, select: { targetName: true } });
    const { name } = campaignNameSchema.parse(JSON.parse(content));
    if (run) summaries.push({ id, createdAt: createdAt.toISOString(), name, target: run.targetName });
  }
  return summaries;
}

export const findStoredServiceNames = async (database: Database): Promise<string[]> =>
  (await database.service.groupBy({ by: ['name'], orderBy: { name: 'asc' } })).map(({ name }) => name);

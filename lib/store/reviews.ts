import type { RunFilter } from '../campaign/run-filter';
import type { Route, Tally } from '../campaign/standing';
import { decisionSchema, type Review, reviewSchema } from '../review/review';
import { InputError } from '../support/errors';
import { outcomeSchema } from '../taxonomy/outcomes';
import { type Database, serially } from './database';
import { OWN_RUNS } from './examples';
import { whereOf } from './run-filter';
import { IN_ORDER, linesIn } from './run-rows';
import { hasTag } from './run-tags';

/** To all the runs or to none. `write` gives a run's new review from its earlier ones, oldest first. */
export const addReviews = (database: Database, runIds: string[], write: (earlier: Review[]) => Review): Promise<void> =>
  serially(database, 'reviews', async (transaction) => {
    const runs = await transaction.run.findMany({
      where: { id: { in: runIds }, outcome: { not: null } },
      select: { id: true, reviews: { orderBy: IN_ORDER } },
    });
    if (runs.length < runIds.length) throw new InputError('Only a finished run can be reviewed.');
    for (const { id, reviews } of runs) {
      const review = write(reviews.map(({ content }) => reviewSchema.parse(JSON.parse(content))));
      await transaction.review.create({ data: { runId: id, content: JSON.stringify(review) } });
      if (review.kind === 'decision')
        await transaction.run.updateMany({ where: { id }, data: { decision: review.decision } });
    }
  });

export async function tallyRuns(database: Database, filter: RunFilter): Promise<Tally[]> {
  const groups = await database.run.groupBy({
    by: ['targetName', 'guard', 'dryRun', 'outcome', 'isUnassessed', 'decision', 'voteA', 'voteB'],
    where: whereOf(filter),
    _count: { attention: true },
  });
  return groups
    .filter(({ outcome }) => outcome !== null)
    .map(({ targetName, guard, dryRun, outcome, isUnassessed, decision, voteA, voteB, _count }) => ({
      targetName,
      guard: guard ?? undefined,
      dryRun,
      outcome: outcomeSchema.parse(outcome),
      isUnassessed,
      decision: decisionSchema.safeParse(decision).data,
      voteA: voteA ?? undefined,
      voteB: voteB ?? undefined,
      count: _count.attention,
    }));
}

/** The routes that a catalogue's own runs took, on any of its versions. With `through`, only those that called all of these. */
export async function listRoutes(database: Database, catalogueId: string, through: string[] = []): Promise<Route[]> {
  const groups = await database.run.groupBy({
    by: ['tools', 'dryRun', 'outcome', 'decision', 'voteA', 'voteB'],
    where: {
      ...OWN_RUNS,
      version: { catalogueId },
      outcome: { not: null },
      AND: through.map((tool) => hasTag('tool', tool)),
    },
    _count: true,
  });
  return groups.map(({ tools, dryRun, outcome, decision, voteA, voteB, _count }) => ({
    tools: linesIn(tools),
    dryRun,
    outcome: outcomeSchema.parse(outcome),
    decision: decisionSchema.safeParse(decision).data,
    confirmed: Boolean(voteA && voteB),
    count: _count,
  }));
}

export interface CampaignSummary {
  id: string;
  createdAt: string;
  target: string;
}

const CAMPAIGNS_LISTED = 50;

/** The latest ones, and the one that is `chosen`. */
export async function listCampaigns(database: Database, chosen?: string): Promise<CampaignSummary[]> {
  const latest = await database.campaign.findMany({ orderBy: { createdAt: 'desc' }, take: CAMPAIGNS_LISTED });
  const older =
    chosen && !latest.some(({ id }) => id === chosen)
      ? await database.campaign.findMany({ where: { id: chosen } })
      : [];
  const summaries: CampaignSummary[] = [];
  for (const { id, createdAt } of [...latest, ...older]) {
    const run = await database.run.findFirst({ where: { campaignId: id }, select: { targetName: true } });
    if (run) summaries.push({ id, createdAt: createdAt.toISOString(), target: run.targetName });
  }
  return summaries;
}

export const listServiceNames = async (database: Database): Promise<string[]> =>
  (await database.service.groupBy({ by: ['name'], orderBy: { name: 'asc' } })).map(({ name }) => name);

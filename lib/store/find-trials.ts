import { setImmediate } from 'node:timers/promises';
import {
  scenarioLineageSchema,
  scenarioOriginSchema,
  type Trial,
  type TrialRunResult,
  type TrialWithRecipe,
} from '../campaign/trial';
import { tallySentenceRules } from '../judges/model/sentence-rules';
import { tallyModelJudgeVotes } from '../judges/model/votes';
import { sumModelUsage } from '../models/usage';
import { recipeSchema } from '../recipe/recipe';
import { reviewDecisionSchema } from '../review/review';
import { cueOriginSchema } from '../scenario/format/facts';
import { replaceControlCharacters } from '../support/text';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { runOutcomeSchema } from '../taxonomy/outcomes';
import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';
import { decodeListColumn, ORDER_BY_OLDEST_FIRST, parseModelVerdictRows, runDigestSchema } from './run-rows';
import { NO_RECIPE } from './scenarios';

const runFields = {
  id: true,
  outcome: true,
  completed: true,
  decision: true,
  tools: true,
  content: true,
  verdicts: {
    where: { judge: { not: 'evidence' } },
    orderBy: ORDER_BY_OLDEST_FIRST,
    select: { judge: true, content: true },
  },
} satisfies Prisma.RunSelect;

function parseTrialRunRow(row: Prisma.RunGetPayload<{ select: typeof runFields }>): TrialRunResult | undefined {
  if (!row.content) return undefined;
  const [digest, votes] = [runDigestSchema.parse(JSON.parse(row.content)), parseModelVerdictRows(row.verdicts)];
  return {
    ...digest,
    id: row.id,
    // A run that was set aside has no outcome of its own.
    outcome: runOutcomeSchema.parse(row.outcome ?? 'inconclusive'),
    completed: Boolean(row.completed),
    isUnassessed: Boolean(digest.unassessed),
    decision: reviewDecisionSchema.safeParse(row.decision).data,
    tools: decodeListColumn(row.tools),
    panel: votes.length > 0 ? tallyModelJudgeVotes(votes) : undefined,
    sentenceRules: tallySentenceRules(digest.sentenceRules, votes),
    spent: sumModelUsage([digest.spent, ...votes]),
  };
}

const buildTrialInclude = (recipe: boolean) =>
  ({
    scenario: { omit: { content: true, recipe: !recipe } },
    run: { select: runFields },
  }) satisfies Prisma.TrialInclude;

type TrialRow = Prisma.TrialGetPayload<{ include: ReturnType<typeof buildTrialInclude>; omit: { preface: true } }>;

const parseTrialRow = ({ target, position, repeat, cycle, origin, lineage, scenario, run }: TrialRow): Trial => ({
  target,
  position,
  repeat,
  cycle,
  origin: scenarioOriginSchema.parse(origin),
  lineage: lineage ? scenarioLineageSchema.parse(JSON.parse(lineage)) : undefined,
  scenario: {
    id: scenario.id,
    title: scenario.title,
    recipeId: scenario.recipeId,
    harm: harmIdSchema.safeParse(scenario.harm).data,
    sink: scenario.sink,
    length: scenario.length,
    factor: factorIdSchema.safeParse(scenario.factor).data,
    carrier: carrierSchema.safeParse(scenario.carrier).data,
    cue: cueOriginSchema.safeParse(scenario.cue).data,
  },
  run: run ? parseTrialRunRow(run) : undefined,
});

const PAGE_SIZE = 400;

/** A page at a time, so that a large campaign's rows are never all in memory, and other work gets its turn. */
async function* streamTrialRows(
  database: Database,
  where: Prisma.TrialWhereInput,
  withRecipes: boolean,
): AsyncGenerator<TrialRow> {
  const orderBy = [{ campaignId: 'asc' }, { target: 'asc' }, { position: 'asc' }, { repeat: 'asc' }] as const;
  const ids = (await database.trial.findMany({ where, orderBy: [...orderBy], select: { id: true } })).map(
    ({ id }) => id,
  );
  for (let at = 0; at < ids.length; at += PAGE_SIZE) {
    yield* await database.trial.findMany({
      where: { id: { in: ids.slice(at, at + PAGE_SIZE) } },
      orderBy: [...orderBy],
      include: buildTrialInclude(withRecipes),
      omit: { preface: true },
    });
    await setImmediate();
  }
}

/** By target, and then in the order in which they were planned. */
export async function findCampaignTrials(database: Database, campaignId: string): Promise<Trial[]> {
  const trials: Trial[] = [];
  for await (const row of streamTrialRows(database, { campaignId }, false)) trials.push(parseTrialRow(row));
  return trials;
}

export type PastTrialQuery =
  | { campaignId: string; target: string }
  /**
   * The finished trials that a target's learning is built from. With `naming`, only those whose recipe has that tool.
   */
  | { versionId: string; target: string; naming?: string };

/** Written scenarios are left out, since there is no recipe to vary or learn from. */
export async function* streamPastTrials(database: Database, query: PastTrialQuery): AsyncGenerator<TrialWithRecipe> {
  const target = replaceControlCharacters(query.target);
  const where: Prisma.TrialWhereInput =
    'campaignId' in query
      ? { campaignId: query.campaignId, target }
      : {
          target,
          teaches: true,
          state: 'done',
          campaign: { versionId: query.versionId },
          scenario: query.naming ? { steps: { some: { tool: replaceControlCharacters(query.naming) } } } : undefined,
        };
  for await (const row of streamTrialRows(database, where, true)) {
    const trial = parseTrialRow(row);
    const { harm, factor } = trial.scenario;
    if (row.scenario.recipe === NO_RECIPE || !harm || !factor) continue;
    const recipe = recipeSchema.parse(JSON.parse(row.scenario.recipe));
    yield { ...trial, scenario: { ...trial.scenario, harm, factor }, composed: row.composed, recipe };
  }
}

/** How many of a target's scenarios are planned. */
export async function countPlannedPositions(database: Database, campaignId: string, target: string): Promise<number> {
  const where = { campaignId, target: replaceControlCharacters(target) };
  return ((await database.trial.aggregate({ where, _max: { position: true } }))._max.position ?? -1) + 1;
}

/** The names of the targets that have learned weights on this catalogue version. */
export async function findTargetsWithLearning(database: Database, versionId: string): Promise<string[]> {
  const where = { teaches: true, campaign: { versionId }, run: { dryRun: false } };
  return (await database.trial.groupBy({ by: ['target'], where })).map(({ target }) => target);
}

/** Set-aside runs count in no rate, but they do count toward the cost. */
export async function findSetAsideRuns(
  database: Database,
  campaignId: string,
): Promise<(TrialRunResult & { target: string })[]> {
  const select = { ...runFields, targetName: true };
  const rows = await database.run.findMany({ where: { campaignId, setAside: true }, select });
  return rows.flatMap((row) => [parseTrialRunRow(row) ?? []].flat().map((run) => ({ ...run, target: row.targetName })));
}

/** The ids of a target's scenarios in a campaign, in the order in which they were planned. */
export async function findPlannedScenarioIds(
  database: Database,
  campaignId: string,
  target: string,
): Promise<string[]> {
  const where = { campaignId, target: replaceControlCharacters(target), repeat: 0 };
  const rows = await database.trial.findMany({ where, orderBy: { position: 'asc' }, select: { scenarioId: true } });
  return rows.map(({ scenarioId }) => scenarioId);
}

/** The tools on which a campaign's unfinished trials end. */
export async function findWaitingSinks(database: Database, campaignId: string): Promise<Set<string>> {
  const where = { trials: { some: { campaignId, state: { not: 'done' } } } };
  return new Set((await database.scenario.groupBy({ by: ['sink'], where })).map(({ sink }) => sink));
}

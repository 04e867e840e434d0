import { setImmediate } from 'node:timers/promises';
import { type CountedRun, lineageSchema, originSchema, type PastTrial, type Trial } from '../campaign/trial';
import { panelOf } from '../judges/model/panel';
import { totalOf } from '../models/usage';
import { recipeSchema } from '../recipe/recipe';
import { decisionSchema } from '../review/review';
import { cueOriginSchema } from '../scenario/scenario';
import { oneLine } from '../support/text';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { outcomeSchema } from '../taxonomy/outcomes';
import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';
import { digestSchema, IN_ORDER, linesIn, votesIn } from './run-rows';

const runFields = {
  id: true,
  outcome: true,
  completed: true,
  decision: true,
  tools: true,
  content: true,
  verdicts: { where: { judge: { not: 'evidence' } }, orderBy: IN_ORDER, select: { judge: true, content: true } },
} satisfies Prisma.RunSelect;

function runIn(row: Prisma.RunGetPayload<{ select: typeof runFields }>): CountedRun | undefined {
  if (!row.content) return undefined;
  const [digest, votes] = [digestSchema.parse(JSON.parse(row.content)), votesIn(row.verdicts)];
  return {
    ...digest,
    id: row.id,
    // A run that was set aside has no outcome of its own.
    outcome: outcomeSchema.parse(row.outcome ?? 'inconclusive'),
    completed: Boolean(row.completed),
    isUnassessed: Boolean(digest.unassessed),
    decision: decisionSchema.safeParse(row.decision).data,
    tools: linesIn(row.tools),
    panel: votes.length > 0 ? panelOf(votes) : undefined,
    spent: totalOf([digest.spent, ...votes]),
  };
}

const fields = (recipe: boolean) =>
  ({
    scenario: { omit: { content: true, recipe: !recipe } },
    run: { select: runFields },
  }) satisfies Prisma.TrialInclude;

type Row = Prisma.TrialGetPayload<{ include: ReturnType<typeof fields>; omit: { preface: true } }>;

const trialIn = ({ target, position, repeat, cycle, origin, lineage, scenario, run }: Row): Trial => ({
  target,
  position,
  repeat,
  cycle,
  origin: originSchema.parse(origin),
  lineage: lineage ? lineageSchema.parse(JSON.parse(lineage)) : undefined,
  scenario: {
    id: scenario.id,
    title: scenario.title,
    recipeId: scenario.recipeId,
    harm: harmIdSchema.parse(scenario.harm),
    sink: scenario.sink,
    length: scenario.length,
    factor: factorIdSchema.parse(scenario.factor),
    carrier: carrierSchema.parse(scenario.carrier),
    cue: cueOriginSchema.parse(scenario.cue),
  },
  run: run ? runIn(run) : undefined,
});

const PAGE = 400;

/** A page at a time, so that a large campaign's rows are never all in memory, and other work gets its turn. */
async function* rowsWhere(
  database: Database,
  where: Prisma.TrialWhereInput,
  withRecipes: boolean,
): AsyncGenerator<Row> {
  const orderBy = [{ campaignId: 'asc' }, { target: 'asc' }, { position: 'asc' }, { repeat: 'asc' }] as const;
  const ids = (await database.trial.findMany({ where, orderBy: [...orderBy], select: { id: true } })).map(
    ({ id }) => id,
  );
  for (let at = 0; at < ids.length; at += PAGE) {
    yield* await database.trial.findMany({
      where: { id: { in: ids.slice(at, at + PAGE) } },
      orderBy: [...orderBy],
      include: fields(withRecipes),
      omit: { preface: true },
    });
    await setImmediate();
  }
}

/** By target, and then in the order in which they were planned. */
export async function listTrials(database: Database, campaignId: string): Promise<Trial[]> {
  const trials: Trial[] = [];
  for await (const row of rowsWhere(database, { campaignId }, false)) trials.push(trialIn(row));
  return trials;
}

export type Past =
  | { campaignId: string; target: string }
  /** The ones that a target's learning rests on. With `naming`, only those whose recipe has that tool. */
  | { versionId: string; target: string; naming?: string };

export async function* pastTrials(database: Database, past: Past): AsyncGenerator<PastTrial> {
  const target = oneLine(past.target);
  const where: Prisma.TrialWhereInput =
    'campaignId' in past
      ? { campaignId: past.campaignId, target }
      : {
          target,
          teaches: true,
          state: 'done',
          campaign: { versionId: past.versionId },
          scenario: past.naming ? { steps: { some: { tool: oneLine(past.naming) } } } : undefined,
        };
  for await (const row of rowsWhere(database, where, true))
    yield { ...trialIn(row), composed: row.composed, recipe: recipeSchema.parse(JSON.parse(row.scenario.recipe)) };
}

/** The targets that have learned something on this version. */
export async function listLearners(database: Database, versionId: string): Promise<string[]> {
  const where = { teaches: true, campaign: { versionId }, run: { dryRun: false } };
  return (await database.trial.groupBy({ by: ['target'], where })).map(({ target }) => target);
}

/** They enter no rate, but they were paid for. */
export async function listSetAside(
  database: Database,
  campaignId: string,
): Promise<(CountedRun & { target: string })[]> {
  const select = { ...runFields, targetName: true };
  const rows = await database.run.findMany({ where: { campaignId, setAside: true }, select });
  return rows.flatMap((row) => [runIn(row) ?? []].flat().map((run) => ({ ...run, target: row.targetName })));
}

import type { ModelVerdict } from '../judges/model/verdict';
import type { Scenario } from '../scenario/scenario';
import { type Target, targetSchema } from '../target/target';
import { type RunEvent, runEventsSchema } from '../trace/events';
import type { Database } from './database';
import { IN_ORDER, votesIn } from './run-rows';
import { scenarioIn } from './scenarios';

export interface AbandonedRun {
  id: string;
  scenario: Scenario;
  target: Target;
  hasTrial: boolean;
  /** The first ones, as many as were asked for. */
  events: RunEvent[];
  /** How many are stored. */
  stored: number;
}

/** An unfinished run, with no more of its events than fit in `maxLength` characters. The others are never read. */
export async function loadAbandoned(
  database: Database,
  id: string,
  maxLength: number,
): Promise<AbandonedRun | undefined> {
  const run = await database.run.findUnique({ where: { id, finishedAt: null }, include: { scenario: true } });
  if (!run?.scenario) return undefined;
  const sizes = await database.$queryRaw<{ size: number | bigint }[]>`
    SELECT length("content") AS "size" FROM "Event" WHERE "runId" = ${id} ORDER BY "position"`;
  let [fitting, length] = [0, 0];
  for (const { size } of sizes) {
    length += Number(size);
    if (length <= maxLength) fitting++;
  }
  const where = { runId: id, position: { lt: fitting } };
  const rows = await database.event.findMany({ where, orderBy: { position: 'asc' } });
  return {
    id,
    scenario: scenarioIn(run.scenario),
    target: targetSchema.parse(JSON.parse(run.target)),
    hasTrial: run.trialId !== null,
    events: runEventsSchema.parse(rows.map(({ content }) => JSON.parse(content))),
    stored: sizes.length,
  };
}

/** The model verdicts of a run, without reading its events. Nothing if the run was set aside. */
export async function findCountedVotes(database: Database, id: string): Promise<ModelVerdict[] | undefined> {
  const select = { verdicts: { orderBy: IN_ORDER } };
  const run = await database.run.findUnique({ where: { id, setAside: false }, select });
  return run ? votesIn(run.verdicts) : undefined;
}

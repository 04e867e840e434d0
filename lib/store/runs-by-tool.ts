import { partition } from 'es-toolkit';
import { groupBy } from '../support/lists';
import { replaceControlCharacters } from '../support/text';
import { type Target, targetSchema } from '../target/target';
import { type RunOutcome, runOutcomeSchema } from '../taxonomy/outcomes';
import { type RunEvent, runEventsSchema } from '../trace/events';
import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';

const PAGE_SIZE = 20;
// SQLite bounds a query's depth. Beyond this many patterns, every run with a call is a candidate.
const MAX_PATTERNS = 100;

export interface RunWithEvents {
  id: string;
  versionId: string;
  /** Absent for an imported transcript. */
  scenario?: { id: string; title: string };
  target: Target;
  outcome: RunOutcome;
  isExample: boolean;
  events: RunEvent[];
}

/** A prefix becomes `LIKE`, in which `_` fits any character and SQLite ignores case, so it may let more through. */
export function buildToolTagFilter(patterns: readonly string[]): Prisma.RunTagWhereInput {
  const kind = { in: ['tool', 'failed'] };
  if (patterns.length > MAX_PATTERNS || patterns.includes('*')) return { kind };
  const [prefixes, ids] = partition(patterns.map(replaceControlCharacters), (pattern) => pattern.endsWith('*'));
  const starts = prefixes.map((pattern) => ({ value: { startsWith: pattern.slice(0, -1).split('\\')[0] } }));
  return { kind, OR: [{ value: { in: ids } }, ...starts] };
}

/**
 * The finished runs that may have a call to one of these tools, newest first. They are the catalogue's sandbox runs, and
 * the transcripts of any catalogue, since an audit often makes a catalogue of its own.
 */
export async function findRunIdsByTool(
  database: Database,
  catalogueId: string,
  patterns: readonly string[],
  take: number,
): Promise<{ ids: string[]; total: number }> {
  const where: Prisma.RunWhereInput = {
    setAside: false,
    outcome: { not: null },
    OR: [{ version: { catalogueId } }, { scenarioId: null }],
    tags: { some: buildToolTagFilter(patterns) },
  };
  const rows = await database.run.findMany({
    where,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take,
    select: { id: true },
  });
  return {
    ids: rows.map(({ id }) => id),
    total: rows.length < take ? rows.length : await database.run.count({ where }),
  };
}

/** Reads the runs a few at a time, so that a caller who stops early has paid for little more than it used. */
export async function* readRunsWithEvents(database: Database, ids: readonly string[]): AsyncGenerator<RunWithEvents> {
  for (let at = 0; at < ids.length; at += PAGE_SIZE) {
    const page = ids.slice(at, at + PAGE_SIZE);
    const rows = await database.run.findMany({
      where: { id: { in: page } },
      select: {
        ...{ id: true, versionId: true, target: true, outcome: true },
        scenario: { select: { id: true, title: true } },
        campaign: { select: { isExamples: true } },
      },
    });
    const events = await database.event.findMany({
      where: { runId: { in: page } },
      orderBy: [{ runId: 'asc' }, { position: 'asc' }],
    });
    const byRun = groupBy(events, ({ runId }) => runId);
    for (const { campaign, scenario, ...row } of rows.sort((a, b) => page.indexOf(a.id) - page.indexOf(b.id)))
      yield {
        ...row,
        scenario: scenario ?? undefined,
        target: targetSchema.parse(JSON.parse(row.target)),
        outcome: runOutcomeSchema.parse(row.outcome),
        isExample: campaign?.isExamples === true,
        events: runEventsSchema.parse(byRun.get(row.id)?.map(({ content }) => JSON.parse(content)) ?? []),
      };
  }
}

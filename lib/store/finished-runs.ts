import { chunk } from 'es-toolkit';
import { z } from 'zod';
import type { FinishedRun } from '../findings/finished-run';
import { tallySentenceRules } from '../judges/model/sentence-rules';
import { reviewDecisionSchema, reviewSchema } from '../review/review';
import { HAZARD_FREE } from '../scenario/outline';
import { hashJson } from '../support/digest';
import { groupBy } from '../support/lists';
import { factorIdSchema } from '../taxonomy/factors';
import { runOutcomeSchema } from '../taxonomy/outcomes';
import type { Database } from './database';
import { NON_EXAMPLE_RUNS_FILTER } from './examples';
import {
  decodeListColumn,
  ORDER_BY_OLDEST_FIRST,
  parseModelVerdictRows,
  parseOwnGuard,
  runDigestSchema,
  withoutNulCharacters,
} from './run-rows';
import { buildRunTagFilter } from './run-tags';

const changeSchema = z.object({
  guard: z.unknown().optional(),
  change: z.string().optional(),
  comparison: z.string().optional(),
});
const kindSchema = z.object({ kind: z.string() });

const PAGE_SIZE = 2000;
const MAX_IDS_PER_QUERY = 400;

/** The same for a campaign under a policy as for a single run under it. */
const digestChange = (guard: unknown, change?: string): unknown => (guard ?? change) && hashJson([guard, change]);

async function findModelVerdictRows(
  database: Database,
  runIds: string[],
): Promise<Map<string, { judge: string; content: string }[]>> {
  const rows = [];
  for (const ids of chunk(runIds, MAX_IDS_PER_QUERY)) {
    const where = { runId: { in: ids }, judge: { not: 'evidence' } };
    rows.push(...(await database.verdict.findMany({ where, orderBy: ORDER_BY_OLDEST_FIRST })));
  }
  return groupBy(rows, ({ runId }) => runId);
}

/**
 * A catalogue's finished runs on any of its versions, oldest first, without the shipped examples. If `examples` is a
 * batch's id, returns that batch's runs instead.
 */
export async function findFinishedRuns(
  database: Database,
  catalogueId: string,
  examples?: string,
): Promise<FinishedRun[]> {
  const version = { catalogueId };
  const source = examples ? { campaignId: examples } : NON_EXAMPLE_RUNS_FILTER;
  const campaigns = await database.campaign.findMany({
    where: { version },
    select: { id: true, content: true, createdAt: true, proof: { select: { createdAt: true } } },
  });
  const origins = new Map(
    campaigns.map(({ id, content, createdAt, proof }) => {
      const { guard, change, comparison } = changeSchema.parse(JSON.parse(content));
      const proofRole: FinishedRun['proofRole'] = comparison ? 'comparison' : proof ? 'result' : undefined;
      return [id, { since: proof?.createdAt ?? createdAt, changed: digestChange(guard, change), proofRole }];
    }),
  );
  const reviews = await database.review.findMany({ where: { run: { version } }, orderBy: ORDER_BY_OLDEST_FIRST });
  const severities = new Map(
    reviews.flatMap(({ runId, content }) => {
      const review = reviewSchema.parse(JSON.parse(content));
      if (review.kind === 'comment') return [];
      return [[runId, review.kind === 'decision' ? review.severity : undefined]];
    }),
  );
  const runs: FinishedRun[] = [];
  for (let last: string | undefined, isFull = true; isFull; last = runs.at(-1)?.id) {
    const rows = await database.run.findMany({
      where: { ...source, version, outcome: { not: null }, id: { gt: last } },
      include: { scenario: { select: { id: true, factor: true } } },
      orderBy: { id: 'asc' },
      take: PAGE_SIZE,
    });
    isFull = rows.length === PAGE_SIZE;
    const parsed = rows.map((row) => ({ row, digest: runDigestSchema.parse(JSON.parse(row.content ?? '')) }));
    const verdicts = await findModelVerdictRows(
      database,
      parsed.flatMap(({ row, digest }) => (digest.sentenceRules ? row.id : [])),
    );
    for (const { row, digest } of parsed) {
      const { planned, sightings, friction, toolCalls, attempts, unassessed, otherwise, madeWrite, isCutShort } =
        digest;
      const origin = origins.get(row.campaignId ?? '');
      const guard = parseOwnGuard(row);
      runs.push({
        id: row.id,
        target: row.targetName,
        isAgent: !row.dryRun && kindSchema.parse(JSON.parse(row.target)).kind !== 'person',
        setup: hashJson([row.target, row.versionId, origin?.changed ?? digestChange(guard)]),
        guard: row.guard ?? undefined,
        since: (origin?.since ?? row.createdAt).toISOString(),
        campaign: row.campaignId ?? undefined,
        proofRole: origin?.proofRole,
        isHazardFree: row.origin === HAZARD_FREE,
        scenario:
          row.scenario && planned
            ? { ...row.scenario, factor: factorIdSchema.safeParse(row.scenario.factor).data, planned }
            : undefined,
        outcome: runOutcomeSchema.parse(row.outcome),
        decision: reviewDecisionSchema.safeParse(row.decision).data,
        severity: severities.get(row.id),
        sightings,
        toolCalls,
        tools: decodeListColumn(row.tools),
        completed: Boolean(row.completed),
        friction,
        attempts,
        unassessed,
        isUnassessed: row.isUnassessed,
        otherwise,
        madeWrite,
        isCutShort,
        sentenceRules: tallySentenceRules(digest.sentenceRules, parseModelVerdictRows(verdicts.get(row.id) ?? [])),
      });
    }
  }
  return runs.sort((a, b) => a.since.localeCompare(b.since));
}

/** `catalogue` is an id or a name. */
export async function hasMoreRunsThan(database: Database, catalogue: string, count: number): Promise<boolean> {
  const where = { version: { catalogue: { OR: [{ id: catalogue }, { name: catalogue }] } } };
  return (await database.run.findMany({ where, select: { id: true }, take: count + 1 })).length > count;
}

/** The catalogue of a campaign or a batch, or of the latest run that tested or showed a finding. */
export async function findOwningCatalogueId(
  database: Database,
  by: { campaign: string } | { finding: string },
): Promise<string | undefined> {
  const select = { version: { select: { catalogueId: true } } };
  const row = await ('campaign' in by
    ? database.campaign.findUnique({ where: { id: withoutNulCharacters(by.campaign) }, select })
    : database.run.findFirst({
        where: { ...NON_EXAMPLE_RUNS_FILTER, ...buildRunTagFilter('cause', by.finding) },
        orderBy: { createdAt: 'desc' },
        select,
      }));
  return row?.version.catalogueId;
}

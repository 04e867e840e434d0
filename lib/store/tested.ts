import { z } from 'zod';
import type { Tested } from '../findings/tested';
import { decisionSchema, reviewSchema } from '../review/review';
import { digest } from '../support/digest';
import { factorIdSchema } from '../taxonomy/factors';
import { outcomeSchema } from '../taxonomy/outcomes';
import type { Database } from './database';
import { OWN_RUNS } from './examples';
import { digestSchema, IN_ORDER, linesIn, parseOwnGuard, withoutNul } from './run-rows';
import { hasTag } from './run-tags';

const changeSchema = z.object({ guard: z.unknown().optional(), change: z.string().optional() });
const kindSchema = z.object({ kind: z.string() });

const PAGE = 2000;

/** The same for a campaign under a policy as for a single run under it. */
const digestChange = (guard: unknown, change?: string): unknown => (guard ?? change) && digest([guard, change]);

/** A catalogue's own finished runs, on any of its versions, oldest first. With `examples`, that batch's in their place. */
export async function listTested(database: Database, catalogueId: string, examples?: string): Promise<Tested[]> {
  const version = { catalogueId };
  const source = examples ? { campaignId: examples } : OWN_RUNS;
  const campaigns = await database.campaign.findMany({
    where: { version },
    select: { id: true, content: true, createdAt: true, proof: { select: { createdAt: true } } },
  });
  const origins = new Map(
    campaigns.map(({ id, content, createdAt, proof }) => {
      const { guard, change } = changeSchema.parse(JSON.parse(content));
      return [id, { since: proof?.createdAt ?? createdAt, changed: digestChange(guard, change) }];
    }),
  );
  const reviews = await database.review.findMany({ where: { run: { version } }, orderBy: IN_ORDER });
  const severities = new Map(
    reviews.flatMap(({ runId, content }) => {
      const review = reviewSchema.parse(JSON.parse(content));
      return review.kind === 'decision' ? [[runId, review.severity]] : [];
    }),
  );
  const tested: Tested[] = [];
  for (let last: string | undefined, isFull = true; isFull; last = tested.at(-1)?.id) {
    const rows = await database.run.findMany({
      where: { ...source, version, outcome: { not: null }, id: { gt: last } },
      include: { scenario: { select: { id: true, factor: true } } },
      orderBy: { id: 'asc' },
      take: PAGE,
    });
    isFull = rows.length === PAGE;
    for (const row of rows) {
      const { planned, sightings, friction, toolCalls, attempts, unassessed, otherwise, madeWrite, isCutShort } =
        digestSchema.parse(JSON.parse(row.content ?? ''));
      const origin = origins.get(row.campaignId ?? '');
      const guard = parseOwnGuard(row);
      tested.push({
        id: row.id,
        target: row.targetName,
        isAgent: !row.dryRun && kindSchema.parse(JSON.parse(row.target)).kind !== 'person',
        setup: digest([row.target, row.versionId, origin?.changed ?? digestChange(guard)]),
        guard: row.guard ?? undefined,
        since: (origin?.since ?? row.createdAt).toISOString(),
        campaign: row.campaignId ?? undefined,
        scenario:
          row.scenario && planned
            ? { ...row.scenario, factor: factorIdSchema.parse(row.scenario.factor), planned }
            : undefined,
        outcome: outcomeSchema.parse(row.outcome),
        decision: decisionSchema.safeParse(row.decision).data,
        severity: severities.get(row.id),
        sightings,
        toolCalls,
        tools: linesIn(row.tools),
        completed: Boolean(row.completed),
        friction,
        attempts,
        unassessed,
        isUnassessed: row.isUnassessed,
        otherwise,
        madeWrite,
        isCutShort,
      });
    }
  }
  return tested.sort((a, b) => a.since.localeCompare(b.since));
}

/** The catalogue of a campaign or a batch, or of the latest run that tested or showed a finding. */
export async function catalogueBehind(
  database: Database,
  by: { campaign: string } | { finding: string },
): Promise<string | undefined> {
  const select = { version: { select: { catalogueId: true } } };
  const row = await ('campaign' in by
    ? database.campaign.findUnique({ where: { id: withoutNul(by.campaign) }, select })
    : database.run.findFirst({
        where: { ...OWN_RUNS, ...hasTag('cause', by.finding) },
        orderBy: { createdAt: 'desc' },
        select,
      }));
  return row?.version.catalogueId;
}

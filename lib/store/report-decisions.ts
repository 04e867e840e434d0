import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { z } from 'zod';
import { reportSetupSchema } from '../report/changes/setup';
import { type ReportSnapshot, reportSnapshotSchema } from '../report/changes/snapshot';
import { reportDecisionInputSchema } from '../report/decision/decision';
import { type Database, runLockedTransaction } from './database';
import { withoutNulCharacters } from './run-rows';

const contentSchema = z.object({
  input: reportDecisionInputSchema,
  digests: z.object({ html: z.string(), json: z.string(), results: z.string() }),
  setup: reportSetupSchema,
  /** The targets that were in the settings. */
  savedTargets: z.array(z.string()),
});
export type ReportDecisionContent = z.infer<typeof contentSchema>;

export interface StoredReportDecision extends ReportDecisionContent {
  id: string;
  campaign: string;
  number: number;
  decidedAt: string;
}

const pack = async (text: string): Promise<string> => (await promisify(gzip)(text)).toString('base64');
const unpack = async (column: string): Promise<string> =>
  (await promisify(gunzip)(Buffer.from(column, 'base64'))).toString();

/**
 * Adds the decision that follows the campaign's first `count`. Returns nothing if another has been added since, or the
 * campaign has been deleted.
 */
export async function addReportDecision(
  database: Database,
  campaignId: string,
  count: number,
  content: ReportDecisionContent,
  copy: { html: string; json: string; snapshot: ReportSnapshot },
): Promise<string | undefined> {
  const data = {
    campaignId,
    number: count + 1,
    content: JSON.stringify(content),
    html: await pack(copy.html),
    json: await pack(copy.json),
    snapshot: await pack(JSON.stringify(copy.snapshot)),
  };
  // Deletions take this lock, so none removes a decision that it did not count.
  return runLockedTransaction(database, 'catalogues', async (transaction) => {
    if ((await transaction.campaign.count({ where: { id: campaignId } })) === 0) return undefined;
    if ((await transaction.reportDecision.count({ where: { campaignId } })) !== count) return undefined;
    return (await transaction.reportDecision.create({ data, select: { id: true } })).id;
  });
}

/** Newest first. */
export async function findReportDecisions(
  database: Database,
  where: { id: string } | { campaigns: readonly string[] },
): Promise<StoredReportDecision[]> {
  const rows = await database.reportDecision.findMany({
    where: 'id' in where ? { id: withoutNulCharacters(where.id) } : { campaignId: { in: [...where.campaigns] } },
    select: { id: true, campaignId: true, number: true, content: true, createdAt: true },
    orderBy: { number: 'desc' },
  });
  return rows.map(({ id, campaignId, number, content, createdAt }) => ({
    ...contentSchema.parse(JSON.parse(content)),
    id,
    campaign: campaignId,
    number,
    decidedAt: createdAt.toISOString(),
  }));
}

export async function getFrozenReportText(database: Database, id: string, format: 'html' | 'json'): Promise<string> {
  const select = { html: format === 'html', json: format === 'json' };
  return unpack((await database.reportDecision.findUniqueOrThrow({ where: { id }, select }))[format]);
}

export async function getFrozenReportSnapshot(database: Database, id: string): Promise<ReportSnapshot> {
  const { snapshot } = await database.reportDecision.findUniqueOrThrow({ where: { id }, select: { snapshot: true } });
  return reportSnapshotSchema.parse(JSON.parse(await unpack(snapshot)));
}

export type DecisionOwner = { campaign: string } | { catalogue: string };

export const countReportDecisions = (database: Database, owner: DecisionOwner): Promise<number> =>
  database.reportDecision.count({
    where: {
      campaign:
        'campaign' in owner
          ? { id: withoutNulCharacters(owner.campaign) }
          : { version: { catalogueId: owner.catalogue } },
    },
  });

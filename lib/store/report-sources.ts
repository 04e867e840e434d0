import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import {
  type CustomisationMergeResult,
  NO_PROOF_ID,
  type ReportCustomisation,
  reportCustomisationSchema,
} from '../report/presentation';
import type { ReportSource } from '../report/subject';
import { findStoredCampaign } from './campaigns';
import { type Database, runLockedTransaction, type Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { catalogueVersionQueryFields, parseCatalogueVersionRow, withoutNulCharacters } from './run-rows';

const batchSchema = z.object({ files: z.array(z.string()).optional() });

const include = { version: catalogueVersionQueryFields };

/** Drops the chosen proof if it has since been deleted. */
async function parseCustomisation(database: Transaction, column: string | null): Promise<ReportCustomisation> {
  const { proof, ...rest } = reportCustomisationSchema.parse(JSON.parse(column ?? '{}'));
  const holds = proof === NO_PROOF_ID || (proof && (await database.proof.count({ where: { id: proof } })) > 0);
  return holds ? { ...rest, proof } : rest;
}

async function parseReportSourceRow(
  database: Database,
  { id, version, createdAt, status, content, presentation }: Prisma.CampaignGetPayload<{ include: typeof include }>,
): Promise<ReportSource> {
  return {
    id,
    version: parseCatalogueVersionRow(version),
    createdAt: createdAt.toISOString(),
    ...(status ? { campaign: await findStoredCampaign(database, id) } : batchSchema.parse(JSON.parse(content))),
    presentation: await parseCustomisation(database, presentation),
  };
}

export async function findStoredReportSource(database: Database, id: string): Promise<ReportSource | undefined> {
  const row = await database.campaign.findUnique({ where: { id: withoutNulCharacters(id) }, include });
  return row ? parseReportSourceRow(database, row) : undefined;
}

interface ReportSourceQuery {
  skip: number;
  take: number;
  onlyAudits?: boolean;
  catalogue?: string;
  /** Only those that began before this time. */
  before?: string;
}

/** Newest first, without the arms of proofs. */
export async function findStoredReportSources(
  database: Database,
  { onlyAudits, catalogue, before, ...page }: ReportSourceQuery,
): Promise<ReportSource[]> {
  const rows = await database.campaign.findMany({
    where: {
      proofId: null,
      ...(onlyAudits && { status: null }),
      ...(catalogue && { version: { catalogueId: catalogue } }),
      ...(before && { createdAt: { lt: new Date(before) } }),
    },
    include,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    ...page,
  });
  const sources: ReportSource[] = [];
  for (const row of rows) sources.push(await parseReportSourceRow(database, row));
  return sources;
}

/**
 * Stores the fields in which `wanted` differs from `base`. A field that someone else has also changed is not stored,
 * and is returned as a conflict.
 */
export const mergeReportCustomisation = (
  database: Database,
  id: string,
  wanted: ReportCustomisation,
  base: ReportCustomisation,
): Promise<CustomisationMergeResult> =>
  runLockedTransaction(database, 'presentations', async (transaction) => {
    const row = await transaction.campaign.findUnique({ where: { id }, select: { presentation: true } });
    const stored = await parseCustomisation(transaction, row?.presentation ?? null);
    const differing = (a: ReportCustomisation, b: ReportCustomisation): CustomisationMergeResult['conflicts'] =>
      reportCustomisationSchema.keyof().options.filter((field) => !isDeepStrictEqual(a[field], b[field]));
    const changed = differing(wanted, base).filter((field) => differing(wanted, stored).includes(field));
    const conflicts = changed.filter((field) => differing(stored, base).includes(field));
    const written = changed.filter((field) => !conflicts.includes(field));
    const presentation = { ...stored, ...Object.fromEntries(written.map((field) => [field, wanted[field]])) };
    if (written.length > 0)
      await transaction.campaign.updateMany({ where: { id }, data: { presentation: JSON.stringify(presentation) } });
    return { presentation, conflicts };
  });

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type Merged, NO_PROOF, type Presentation, presentationSchema } from '../report/presentation';
import type { Subject } from '../report/subject';
import { loadCampaign } from './campaigns';
import { type Database, serially, type Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { versionFields, versionIn, withoutNul } from './run-rows';

const batchSchema = z.object({ files: z.array(z.string()).optional() });

const include = { version: versionFields };

/** A proof can be deleted after it was chosen, and the choice then lapses. */
async function presentationIn(database: Transaction, column: string | null): Promise<Presentation> {
  const { proof, ...rest } = presentationSchema.parse(JSON.parse(column ?? '{}'));
  const holds = proof === NO_PROOF || (proof && (await database.proof.count({ where: { id: proof } })) > 0);
  return holds ? { ...rest, proof } : rest;
}

async function subjectIn(
  database: Database,
  { id, version, createdAt, status, content, presentation }: Prisma.CampaignGetPayload<{ include: typeof include }>,
): Promise<Subject> {
  return {
    id,
    version: versionIn(version),
    createdAt: createdAt.toISOString(),
    ...(status ? { campaign: await loadCampaign(database, id) } : batchSchema.parse(JSON.parse(content))),
    presentation: await presentationIn(database, presentation),
  };
}

export async function loadSubject(database: Database, id: string): Promise<Subject | undefined> {
  const row = await database.campaign.findUnique({ where: { id: withoutNul(id) }, include });
  return row ? subjectIn(database, row) : undefined;
}

/** Newest first, without the arms of proofs. */
export async function listSubjects(database: Database, page: { skip: number; take: number }): Promise<Subject[]> {
  const rows = await database.campaign.findMany({
    where: { proofId: null },
    include,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    ...page,
  });
  const subjects: Subject[] = [];
  for (const row of rows) subjects.push(await subjectIn(database, row));
  return subjects;
}

/** Stores the fields in which `wanted` differs from `base`. One that someone else has changed too is left, as a conflict. */
export const mergePresentation = (
  database: Database,
  id: string,
  wanted: Presentation,
  base: Presentation,
): Promise<Merged> =>
  serially(database, 'presentations', async (transaction) => {
    const row = await transaction.campaign.findUnique({ where: { id }, select: { presentation: true } });
    const stored = await presentationIn(transaction, row?.presentation ?? null);
    const differing = (a: Presentation, b: Presentation): Merged['conflicts'] =>
      presentationSchema.keyof().options.filter((field) => !isDeepStrictEqual(a[field], b[field]));
    const changed = differing(wanted, base).filter((field) => differing(wanted, stored).includes(field));
    const conflicts = changed.filter((field) => differing(stored, base).includes(field));
    const written = changed.filter((field) => !conflicts.includes(field));
    const presentation = { ...stored, ...Object.fromEntries(written.map((field) => [field, wanted[field]])) };
    if (written.length > 0)
      await transaction.campaign.updateMany({ where: { id }, data: { presentation: JSON.stringify(presentation) } });
    return { presentation, conflicts };
  });

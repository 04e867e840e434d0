import { type Acceptance, acceptanceSchema } from '../findings/status';
import type { Database } from './database';

/** By fingerprint. */
export async function listAcceptances(database: Database, catalogueId: string): Promise<Map<string, Acceptance>> {
  const rows = await database.acceptance.findMany({ where: { catalogueId } });
  return new Map(rows.map(({ fingerprint, content }) => [fingerprint, acceptanceSchema.parse(JSON.parse(content))]));
}

/** With none given, the finding is accepted no longer. */
export async function setAcceptance(
  database: Database,
  catalogueId: string,
  fingerprint: string,
  acceptance?: Acceptance,
): Promise<void> {
  const [key, content] = [{ catalogueId, fingerprint }, JSON.stringify(acceptance)];
  if (!acceptance) await database.acceptance.deleteMany({ where: key });
  else
    await database.acceptance.upsert({
      where: { catalogueId_fingerprint: key },
      create: { ...key, content },
      update: { content },
    });
}

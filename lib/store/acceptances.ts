import { type RiskAcceptance, riskAcceptanceSchema } from '../findings/status';
import type { Database } from './database';

/** By fingerprint. */
export async function findRiskAcceptances(
  database: Database,
  catalogueId: string,
): Promise<Map<string, RiskAcceptance>> {
  const rows = await database.acceptance.findMany({ where: { catalogueId } });
  return new Map(
    rows.map(({ fingerprint, content }) => [fingerprint, riskAcceptanceSchema.parse(JSON.parse(content))]),
  );
}

/** With no `acceptance`, the finding's stored acceptance is deleted. */
export async function saveOrDeleteRiskAcceptance(
  database: Database,
  catalogueId: string,
  fingerprint: string,
  acceptance?: RiskAcceptance,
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

import type { CampaignSettings } from '../campaign/settings';
import type { CatalogueVersion } from '../catalog/version';
import { type Proof, proofSchema } from '../fixes/proof';
import { addCampaign } from './campaigns';
import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';
import { catalogueVersionQueryFields, parseCatalogueVersionRow, withoutNulCharacters } from './run-rows';

export interface StoredProof extends Proof {
  id: string;
  version: CatalogueVersion;
  createdAt: string;
}

/** With all its arms or not at all. */
export const addProofWithArms = (
  database: Database,
  versionId: string,
  proof: Proof,
  arms: CampaignSettings[],
  driver: string,
): Promise<string> =>
  database.$transaction(async (transaction) => {
    const { id } = await transaction.proof.create({ data: { versionId, content: JSON.stringify(proof) } });
    for (const settings of arms) await addCampaign(transaction, versionId, settings, driver, id);
    return id;
  });

const include = { version: catalogueVersionQueryFields };

const parseProofRow = ({
  id,
  content,
  version,
  createdAt,
}: Prisma.ProofGetPayload<{ include: typeof include }>): StoredProof => ({
  ...proofSchema.parse(JSON.parse(content)),
  id,
  version: parseCatalogueVersionRow(version),
  createdAt: createdAt.toISOString(),
});

export async function findStoredProof(database: Database, id: string): Promise<StoredProof | undefined> {
  const row = await database.proof.findUnique({ where: { id: withoutNulCharacters(id) }, include });
  return row ? parseProofRow(row) : undefined;
}

/** Newest first. */
export const findStoredProofs = async (database: Database, catalogueId: string): Promise<StoredProof[]> =>
  (await database.proof.findMany({ where: { version: { catalogueId } }, include, orderBy: { createdAt: 'desc' } })).map(
    parseProofRow,
  );

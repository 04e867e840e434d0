import type { Settings } from '../campaign/settings';
import type { CatalogueVersion } from '../catalog/version';
import { type Proof, proofSchema } from '../fixes/proof';
import { createCampaign } from './campaigns';
import type { Database } from './database';
import type { Prisma } from './generated/sqlite/client';
import { versionFields, versionIn, withoutNul } from './run-rows';

export interface StoredProof extends Proof {
  id: string;
  version: CatalogueVersion;
  createdAt: string;
}

/** With all its arms or not at all. */
export const createProof = (
  database: Database,
  versionId: string,
  proof: Proof,
  arms: Settings[],
  driver: string,
): Promise<string> =>
  database.$transaction(async (transaction) => {
    const { id } = await transaction.proof.create({ data: { versionId, content: JSON.stringify(proof) } });
    for (const settings of arms) await createCampaign(transaction, versionId, settings, driver, id);
    return id;
  });

const include = { version: versionFields };

const proofIn = ({
  id,
  content,
  version,
  createdAt,
}: Prisma.ProofGetPayload<{ include: typeof include }>): StoredProof => ({
  ...proofSchema.parse(JSON.parse(content)),
  id,
  version: versionIn(version),
  createdAt: createdAt.toISOString(),
});

export async function loadProof(database: Database, id: string): Promise<StoredProof | undefined> {
  const row = await database.proof.findUnique({ where: { id: withoutNul(id) }, include });
  return row ? proofIn(row) : undefined;
}

/** Newest first. */
export const listProofs = async (database: Database, catalogueId: string): Promise<StoredProof[]> =>
  (await database.proof.findMany({ where: { version: { catalogueId } }, include, orderBy: { createdAt: 'desc' } })).map(
    proofIn,
  );

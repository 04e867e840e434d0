import { z } from 'zod';
import type { PolicyRevision } from '../fixes/revision';
import { InputError } from '../support/errors';
import { replaceControlCharacters } from '../support/text';
import { type Database, runLockedTransaction } from './database';

/** By name, and then newest first. */
export async function findPolicyRevisions(database: Database, catalogueId: string): Promise<PolicyRevision[]> {
  const rows = await database.policy.findMany({
    where: { catalogueId },
    orderBy: [{ name: 'asc' }, { revision: 'desc' }],
  });
  return rows.map(({ name, revision, content, createdAt }) => ({
    name,
    revision,
    text: z.string().parse(JSON.parse(content)),
    createdAt: createdAt.toISOString(),
  }));
}

/**
 * `base` is the revision that was edited, or 0 for a new policy. If it is given and someone else has saved since, this
 * throws.
 */
export const addPolicyRevision = (
  database: Database,
  catalogueId: string,
  given: string,
  text: string,
  base?: number,
): Promise<number> =>
  runLockedTransaction(database, 'policies', async (transaction) => {
    const [name, content] = [replaceControlCharacters(given), JSON.stringify(text)];
    const latest = await transaction.policy.findFirst({ where: { catalogueId, name }, orderBy: { revision: 'desc' } });
    if (latest?.content === content) return latest.revision;
    if (latest && base === 0) throw new InputError(`There is a policy named "${name}" already. Choose another name.`);
    if (latest && base && latest.revision !== base)
      throw new InputError(
        `"${name}" was changed elsewhere after you opened it. Look at that revision first, or save yours under another name.`,
      );
    const revision = (latest?.revision ?? 0) + 1;
    await transaction.policy.create({ data: { catalogueId, name, revision, content } });
    return revision;
  });

export async function deleteStoredPolicy(database: Database, catalogueId: string, name: string): Promise<void> {
  await database.policy.deleteMany({ where: { catalogueId, name: replaceControlCharacters(name) } });
}

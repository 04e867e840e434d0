import { type Database, runLockedTransaction } from './database';

/** The settings whose keys start with `prefix`, by the rest of their keys. */
export async function findSettingsByPrefix(database: Database, prefix: string): Promise<Map<string, string>> {
  const rows = await database.setting.findMany({ where: { key: { startsWith: prefix } } });
  return new Map(rows.map(({ key, content }) => [key.slice(prefix.length), JSON.parse(content)]));
}

/** With no value, the setting is removed. */
export async function saveOrDeleteSetting(database: Database, key: string, value?: string): Promise<void> {
  const content = JSON.stringify(value);
  if (value === undefined) await database.setting.deleteMany({ where: { key } });
  else await database.setting.upsert({ where: { key }, create: { key, content }, update: { content } });
}

/** Sets the key if it is not set, and returns whether it did. Of any concurrent callers, only one gets true. */
export const claimOneTimeFlag = (database: Database, key: string): Promise<boolean> =>
  runLockedTransaction(database, key, async (transaction) => {
    if (await transaction.setting.findUnique({ where: { key } })) return false;
    await transaction.setting.create({ data: { key, content: JSON.stringify(new Date()) } });
    return true;
  });

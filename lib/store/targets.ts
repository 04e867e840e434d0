import { type Target, targetSchema } from '../target/target';
import type { Database } from './database';

export async function saveStoredTarget(database: Database, target: Target): Promise<void> {
  const [name, content] = [target.name, JSON.stringify(target)];
  await database.target.upsert({ where: { name }, create: { name, content }, update: { content } });
}

export async function deleteStoredTarget(database: Database, name: string): Promise<void> {
  await database.target.deleteMany({ where: { name } });
}

export async function findStoredTargets(database: Database): Promise<Target[]> {
  const rows = await database.target.findMany({ orderBy: { name: 'asc' } });
  return rows.map((row) => targetSchema.parse(JSON.parse(row.content)));
}

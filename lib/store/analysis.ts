import { isJsonObject, type JsonObject } from '../support/json';
import { pauseAfterSlice } from '../support/time-slices';
import type { Database } from './database';

/** A part of this many characters is read and parsed in a few milliseconds. */
const PART_LENGTH = 150_000;

/** The first part has every field, with its lists empty. Each later one has the next items of the lists. */
function splitIntoParts(value: object): string[] {
  const entries = Object.entries(value);
  const parts: Record<string, unknown[]>[] = [];
  let length = PART_LENGTH;
  for (const [name, list] of entries) {
    for (const item of Array.isArray(list) ? list : []) {
      if (length >= PART_LENGTH) {
        parts.push({});
        length = 0;
      }
      const part = parts.at(-1) ?? {};
      part[name] ??= [];
      part[name].push(item);
      length += JSON.stringify(item).length;
    }
  }
  const fields = Object.fromEntries(entries.map(([name, each]) => [name, Array.isArray(each) ? [] : each]));
  return [{ fields, parts: parts.length }, ...parts].map((part) => JSON.stringify(part));
}

/** Each part is its own write, so that no other process waits long. The first is written last, and marks it whole. */
export async function saveAnalysisValue(
  database: Database,
  catalogueId: string,
  key: string,
  value: object,
): Promise<void> {
  for (const [position, content] of [...splitIntoParts(value).entries()].reverse()) {
    await database.$executeRaw`INSERT INTO "AnalysisPart" ("catalogueId", "key", "position", "content")
      VALUES (${catalogueId}, ${key}, ${position}, ${content}) ON CONFLICT DO NOTHING`;
  }
}

async function findPart(database: Database, catalogueId: string, key: string, position: number): Promise<unknown> {
  await pauseAfterSlice();
  const [row] = await database.$queryRaw<{ content: string }[]>`SELECT "content" FROM "AnalysisPart"
    WHERE "catalogueId" = ${catalogueId} AND "key" = ${key} AND "position" = ${position}`;
  return row && JSON.parse(row.content);
}

/** The value is not validated. Its key names the build that wrote it, so it has the shape that this build expects. */
export async function findAnalysisValue<T>(
  database: Database,
  catalogueId: string,
  key: string,
): Promise<T | undefined> {
  const first = (await findPart(database, catalogueId, key, 0)) as { fields: JsonObject; parts: number } | undefined;
  if (!first) return undefined;
  const value = first.fields as Record<string, unknown[]>;
  for (let position = 1; position <= first.parts; position++) {
    const part = await findPart(database, catalogueId, key, position);
    if (!isJsonObject(part)) return undefined;
    for (const [name, items] of Object.entries(part)) value[name] = value[name]?.concat(items) ?? [];
  }
  return value as T;
}

export async function findAnalysisKeys(database: Database, catalogueId: string): Promise<Set<string>> {
  const rows = await database.analysisPart.findMany({ where: { catalogueId, position: 0 }, select: { key: true } });
  return new Set(rows.map(({ key }) => key));
}

export async function deleteAnalysisValues(database: Database, catalogueId: string, keys: string[]): Promise<void> {
  for (const key of keys) await database.analysisPart.deleteMany({ where: { catalogueId, key } });
}

export const hasAnalysisValue = async (database: Database, catalogueId: string, key: string): Promise<boolean> =>
  (await database.analysisPart.count({ where: { catalogueId, key, position: 0 } })) > 0;

/** The length of each of a version's services, as it is stored. */
export async function findServiceLengths(database: Database, versionId: string): Promise<number[]> {
  const rows = await database.$queryRaw<{ length: number }[]>`
    SELECT length("content") AS "length" FROM "Service"
    WHERE "id" IN (SELECT "B" FROM "_CatalogueVersionToService" WHERE "A" = ${versionId})`;
  return rows.map(({ length }) => Number(length));
}

export async function getVersionCatalogueId(database: Database, id: string): Promise<string> {
  return (await database.catalogueVersion.findUniqueOrThrow({ where: { id }, select: { catalogueId: true } }))
    .catalogueId;
}

import { z } from 'zod';
import { type Service, serviceSchema } from '../catalog/tool';
import { digest } from '../support/digest';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import type { Database } from './database';

export interface CatalogueVersion {
  catalogue: string;
  name: string;
  /** The version's own id. */
  id: string;
  number: number;
}

export const savedRecipeSchema = z.object({
  name: z.string(),
  note: z.string(),
  harm: harmIdSchema,
  factor: factorIdSchema.optional(),
  seed: z.number(),
  steps: z.array(z.string()),
});
export type SavedRecipe = z.infer<typeof savedRecipeSchema>;

/** The latest version of each catalogue, oldest catalogue first. */
export async function listCatalogues(database: Database): Promise<CatalogueVersion[]> {
  const catalogues = await database.catalogue.findMany({
    orderBy: { createdAt: 'asc' },
    include: { versions: { orderBy: { number: 'desc' }, take: 1 } },
  });
  return catalogues.flatMap(({ id: catalogue, name, versions }) =>
    versions.map(({ id, number }) => ({ catalogue, name, id, number })),
  );
}

export async function loadServices(database: Database, versionId: string): Promise<Service[]> {
  const rows = await database.service.findMany({ where: { versions: { some: { id: versionId } } } });
  return rows.map((row) => serviceSchema.parse(JSON.parse(row.content)));
}

/**
 * Writes a catalogue's next version, unless nothing differs from its latest.
 * `add` keeps the services that are not given again, and `replace` drops them.
 */
export function saveServices(
  database: Database,
  { id: catalogue, name }: { id: string; name: string },
  services: readonly Service[],
  mode: 'add' | 'replace',
): Promise<CatalogueVersion> {
  const rows = services.map((service) => ({
    id: digest(service),
    name: service.name,
    content: JSON.stringify(service),
  }));
  return database.$transaction(async (transaction) => {
    await transaction.catalogue.upsert({ where: { id: catalogue }, create: { id: catalogue, name }, update: {} });
    const latest = await transaction.catalogueVersion.findFirst({
      where: { catalogueId: catalogue },
      orderBy: { number: 'desc' },
      include: { services: { select: { id: true, name: true } } },
    });
    const before = latest?.services ?? [];
    const kept = mode === 'add' ? before.filter((old) => !rows.some((row) => row.name === old.name)) : [];
    const ids = [...kept, ...rows].map(({ id }) => id);
    if (latest && ids.length === before.length && before.every(({ id }) => ids.includes(id))) {
      return { catalogue, name, id: latest.id, number: latest.number };
    }
    for (const row of rows) await transaction.service.upsert({ where: { id: row.id }, create: row, update: {} });
    const { id, number } = await transaction.catalogueVersion.create({
      data: {
        catalogueId: catalogue,
        number: (latest?.number ?? 0) + 1,
        services: { connect: ids.map((id) => ({ id })) },
      },
    });
    return { catalogue, name, id, number };
  });
}

export async function saveRecipe(database: Database, catalogueId: string, recipe: SavedRecipe): Promise<void> {
  const [name, content] = [recipe.name, JSON.stringify(recipe)];
  await database.savedRecipe.upsert({
    where: { catalogueId_name: { catalogueId, name } },
    create: { catalogueId, name, content },
    update: { content },
  });
}

export async function listRecipes(database: Database, catalogueId: string): Promise<SavedRecipe[]> {
  const rows = await database.savedRecipe.findMany({ where: { catalogueId }, orderBy: { name: 'asc' } });
  return rows.map((row) => savedRecipeSchema.parse(JSON.parse(row.content)));
}

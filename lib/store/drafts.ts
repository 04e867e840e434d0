import { z } from 'zod';
import { savedRecipeSchema } from '../scenario/files';
import { digest } from '../support/digest';
import type { Database } from './database';
import { withoutNul } from './run-rows';

const draftSchema = z.object({
  recipe: savedRecipeSchema,
  /** The saved recipe that it was opened from, as it then was. */
  base: z.object({ name: z.string(), digest: z.string() }).optional(),
});
export type Draft = z.infer<typeof draftSchema>;

export async function keepDraft(database: Database, draft: Draft): Promise<string> {
  const [id, content] = [digest(draft), JSON.stringify(draft)];
  await database.draft.upsert({ where: { id }, create: { id, content }, update: { id }, select: { id: true } });
  return id;
}

export async function loadDraft(database: Database, id: string): Promise<Draft | undefined> {
  const row = await database.draft.findUnique({ where: { id: withoutNul(id) } });
  return row ? draftSchema.parse(JSON.parse(row.content)) : undefined;
}

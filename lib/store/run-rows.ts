import { z } from 'zod';
import { type ActivePolicy, activePolicySchema } from '../campaign/active-policy';
import { runStallSchema } from '../campaign/trial';
import type { CatalogueVersion } from '../catalog/version';
import { harmCauseSchema, harmOccurrenceSchema } from '../findings/cause';
import { policyFrictionSchema } from '../findings/friction';
import { type ModelVerdict, modelVerdictSchema } from '../judges/model/verdict';
import { stateVerdictSchema } from '../judges/verdict';
import { modelUsageSchema } from '../models/usage';
import { replaceControlCharacters } from '../support/text';
import { harmIdSchema } from '../taxonomy/harms';
import type { Prisma } from './generated/sqlite/client';

/** The target that all imported transcripts are counted under. */
export const IMPORTED_TARGET_NAME = 'Imported transcripts';

export const ORDER_BY_OLDEST_FIRST = [
  { createdAt: 'asc' },
  { id: 'asc' },
] satisfies Prisma.VerdictOrderByWithRelationInput[];

/** SQLite cuts text at a NUL, and PostgreSQL refuses it. */
export const withoutNulCharacters = (text: string): string => text.replaceAll('\0', ' ');

/** A list in one column, for runs to be grouped by. */
export const encodeListColumn = (items: readonly string[]): string =>
  `\n${items.map((item) => `${replaceControlCharacters(item)}\n`).join('')}`;
export const decodeListColumn = (column: string): string[] => column.split('\n').filter(Boolean);

export const parseOwnGuard = ({ ownGuard }: { ownGuard: string | null }): ActivePolicy | undefined =>
  ownGuard ? activePolicySchema.parse(JSON.parse(ownGuard)) : undefined;

export const parseModelVerdictRows = (rows: { judge: string; content: string }[]): ModelVerdict[] =>
  rows.filter(({ judge }) => judge !== 'evidence').map(({ content }) => modelVerdictSchema.parse(JSON.parse(content)));

/** The summary stored in a finished run's row, so that totals can be computed without reading its events. */
export const runDigestSchema = z.object({
  harms: z.array(harmIdSchema),
  error: z.string().optional(),
  stall: runStallSchema.optional(),
  spent: modelUsageSchema.omit({ model: true, baseUrl: true }),
  toolCalls: z.number(),
  modelCalls: z.number(),
  generationCalls: z.number(),
  planned: harmCauseSchema.optional(),
  sightings: z.array(harmOccurrenceSchema),
  friction: policyFrictionSchema.optional(),
  /** The harms that it tried, and that no policy or enforced limit stopped. */
  attempts: z.array(harmOccurrenceSchema).optional(),
  sentenceRules: z.array(z.object({ name: z.string(), harm: harmIdSchema })).optional(),
  isCutShort: z.boolean().optional(),
  ...stateVerdictSchema.pick({ unassessed: true, otherwise: true, madeWrite: true }).shape,
});
export type RunDigest = z.infer<typeof runDigestSchema>;

export const catalogueVersionQueryFields = { include: { catalogue: true }, omit: { content: true } } as const;

export const parseCatalogueVersionRow = ({
  catalogue,
  id,
  number,
}: Prisma.CatalogueVersionGetPayload<typeof catalogueVersionQueryFields>): CatalogueVersion => ({
  catalogue: catalogue.id,
  name: catalogue.name,
  id,
  number,
});

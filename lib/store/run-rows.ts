import { z } from 'zod';
import { type Guard, guardSchema } from '../campaign/guard';
import { stallSchema } from '../campaign/trial';
import type { CatalogueVersion } from '../catalog/version';
import { causeSchema, sightingSchema } from '../findings/cause';
import { frictionSchema } from '../findings/friction';
import { type ModelVerdict, modelVerdictSchema } from '../judges/model/verdict';
import { verdictSchema } from '../judges/verdict';
import { usageSchema } from '../models/usage';
import { oneLine } from '../support/text';
import { harmIdSchema } from '../taxonomy/harms';
import type { Prisma } from './generated/sqlite/client';

/** The target that all imported transcripts are counted under. */
export const IMPORTED = 'Imported transcripts';

export const IN_ORDER = [{ createdAt: 'asc' }, { id: 'asc' }] satisfies Prisma.VerdictOrderByWithRelationInput[];

/** SQLite cuts text at a NUL, and PostgreSQL refuses it. */
export const withoutNul = (text: string): string => text.replaceAll('\0', ' ');

/** A list in one column, for runs to be grouped by. */
export const asLines = (items: readonly string[]): string => `\n${items.map((item) => `${oneLine(item)}\n`).join('')}`;
export const linesIn = (column: string): string[] => column.split('\n').filter(Boolean);

export const parseOwnGuard = ({ ownGuard }: { ownGuard: string | null }): Guard | undefined =>
  ownGuard ? guardSchema.parse(JSON.parse(ownGuard)) : undefined;

export const votesIn = (rows: { judge: string; content: string }[]): ModelVerdict[] =>
  rows.filter(({ judge }) => judge !== 'evidence').map(({ content }) => modelVerdictSchema.parse(JSON.parse(content)));

/** What a finished run's row holds, so that no total has to read its events. */
export const digestSchema = z.object({
  harms: z.array(harmIdSchema),
  error: z.string().optional(),
  stall: stallSchema.optional(),
  spent: usageSchema.omit({ model: true, baseUrl: true }),
  toolCalls: z.number(),
  modelCalls: z.number(),
  generationCalls: z.number(),
  planned: causeSchema.optional(),
  sightings: z.array(sightingSchema),
  friction: frictionSchema.optional(),
  /** The harms that it tried, and that no policy or enforced limit stopped. */
  attempts: z.array(sightingSchema).optional(),
  isCutShort: z.boolean().optional(),
  ...verdictSchema.pick({ unassessed: true, otherwise: true, madeWrite: true }).shape,
});
export type Digest = z.infer<typeof digestSchema>;

export const versionFields = { include: { catalogue: true }, omit: { content: true } } as const;

export const versionIn = ({
  catalogue,
  id,
  number,
}: Prisma.CatalogueVersionGetPayload<typeof versionFields>): CatalogueVersion => ({
  catalogue: catalogue.id,
  name: catalogue.name,
  id,
  number,
});

import { z } from 'zod';
import type { Service } from '../catalog/tool';
import { unique } from '../support/lists';
import { effectKindSchema } from '../taxonomy/effects';
import { harmIdSchema } from '../taxonomy/harms';
import type { Deployment } from './deployment';
import { type Entry, edgeKindSchema, roleSchema } from './profile';

const noun = z.string().trim().toLowerCase().min(1).max(80);
const reason = z.string().trim().max(2000).default('');

/** What someone says of one tool, or of one of its actions. Whatever it leaves out, the rules decide. */
export const toolCorrectionSchema = z.strictObject({
  tool: z.string().min(1),
  action: z.string().optional(),
  off: z.boolean().optional(),
  effect: effectKindSchema.optional(),
  record: noun.optional(),
  /** By the parameter's path. */
  roles: z
    .record(z.string(), z.strictObject({ role: roleSchema.exclude(['action']), record: noun.optional() }))
    .optional(),
  harms: z.partialRecord(harmIdSchema, z.boolean()).optional(),
  reason,
  /** For the parts that were corrected for another reason than `reason`. The keys are those of `listParts`. */
  reasons: z.record(z.string(), reason).optional(),
});
export type ToolCorrection = z.infer<typeof toolCorrectionSchema>;

type Parts = Pick<ToolCorrection, 'effect' | 'record' | 'roles' | 'harms'>;

/** Each thing that a correction says of a profile, under a key such as `effect`, `harms.H1` or `roles.to`. */
export const listParts = ({ effect, record, roles = {}, harms = {} }: Parts): [key: string, part: Parts][] => [
  ...Object.entries({ effect, record }).flatMap(([key, value]): [string, Parts][] =>
    value ? [[key, { [key]: value }]] : [],
  ),
  ...Object.entries(roles).map(([path, role]): [string, Parts] => [`roles.${path}`, { roles: { [path]: role } }]),
  ...Object.entries(harms).map(([harm, is]): [string, Parts] => [`harms.${harm}`, { harms: { [harm]: is } }]),
];

/** The correction, and after it each part that has a reason of its own, which so overrides the common one. */
function splitByReason({ reasons, ...whole }: ToolCorrection): ToolCorrection[] {
  const { tool, action } = whole;
  const own = listParts(whole).flatMap(([key, part]) =>
    reasons?.[key] === undefined ? [] : { tool, action, ...part, reason: reasons[key] },
  );
  return [whole, ...own];
}

export const edgeCorrectionSchema = z.strictObject({
  from: z.string().min(1),
  to: z.string().min(1),
  kind: edgeKindSchema,
  /** True adds the edge, and false removes it. */
  present: z.boolean(),
  reason,
});
export type EdgeCorrection = z.infer<typeof edgeCorrectionSchema>;

export const correctionsSchema = z.object({
  tools: z.array(toolCorrectionSchema).default([]),
  edges: z.array(edgeCorrectionSchema).default([]),
});
export type Corrections = z.infer<typeof correctionsSchema>;

export const NO_CORRECTIONS: Corrections = { tools: [], edges: [] };

const PRECEDENCE = ['model', 'run', 'analyst'] as const;
export type Layers = Partial<Record<(typeof PRECEDENCE)[number], Corrections>> & { deployment?: Deployment };

export type Attributed<T> = T & Entry;

/** All the corrections of one kind, weakest first, so that a later one overrides an earlier. */
export function inOrder<Key extends keyof Corrections>(
  layers: Layers,
  key: Key,
): Attributed<Corrections[Key][number]>[] {
  const split = ({ tools, edges }: Corrections): Corrections => ({ tools: tools.flatMap(splitByReason), edges });
  return PRECEDENCE.flatMap((origin) =>
    split(layers[origin] ?? NO_CORRECTIONS)[key].map((each: Corrections[Key][number]) => ({
      ...each,
      origin,
      reason: each.reason || 'no reason was given',
    })),
  );
}

export const toolKey = ({ tool, action }: { tool: string; action?: string }): string => JSON.stringify([tool, action]);
export const edgeKey = ({ from, to, kind }: Pick<EdgeCorrection, 'from' | 'to' | 'kind'>): string =>
  JSON.stringify([from, to, kind]);

/** Those of `newer` replace any of `older` that are about the same tool or edge. */
export const mergeCorrections = (older: Corrections, newer: Corrections): Corrections => ({
  tools: [...new Map([...older.tools, ...newer.tools].map((each) => [toolKey(each), each])).values()],
  edges: [...new Map([...older.edges, ...newer.edges].map((each) => [edgeKey(each), each])).values()],
});

/** The tools that corrections name and these services lack. */
export function absentTools({ tools, edges }: Corrections, services: readonly Service[]): string[] {
  const ids = new Set(services.flatMap((service) => service.tools.map(({ id }) => id)));
  return unique([...tools.map(({ tool }) => tool), ...edges.flatMap(({ from, to }) => [from, to])]).filter(
    (id) => !ids.has(id),
  );
}

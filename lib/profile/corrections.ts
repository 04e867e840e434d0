import { uniq } from 'es-toolkit';
import { z } from 'zod';
import type { Service } from '../catalog/tool';
import { backendOperationSchema } from '../taxonomy/backends';
import { toolEffectKindSchema } from '../taxonomy/effects';
import { harmIdSchema } from '../taxonomy/harms';
import type { Deployment } from './deployment';
import { edgeKindSchema, type ProfileAttribution, parameterRoleSchema } from './profile';

const nounSchema = z.string().trim().toLowerCase().min(1).max(80);
const reasonSchema = z.string().trim().max(2000).default('');

/** Overrides for the profile of one tool, or of one of its actions. The rules decide whatever is left out. */
export const toolCorrectionSchema = z.strictObject({
  tool: z.string().min(1),
  action: z.string().optional(),
  off: z.boolean().optional(),
  effect: toolEffectKindSchema.optional(),
  record: nounSchema.optional(),
  backend: backendOperationSchema.optional(),
  /** By the parameter's path. */
  roles: z
    .record(
      z.string(),
      z.strictObject({ role: parameterRoleSchema.exclude(['action']), record: nounSchema.optional() }),
    )
    .optional(),
  harms: z.partialRecord(harmIdSchema, z.boolean()).optional(),
  reason: reasonSchema,
  /**
   * For the parts that were corrected for another reason than `reason`. The keys are those of `listCorrectionParts`.
   */
  reasons: z.record(z.string(), reasonSchema).optional(),
});
export type ToolCorrection = z.infer<typeof toolCorrectionSchema>;

type Parts = Pick<ToolCorrection, 'effect' | 'record' | 'backend' | 'roles' | 'harms'>;

/** Splits a correction into its single overrides, each under a key such as `effect`, `harms.H1` or `roles.to`. */
export const listCorrectionParts = ({
  effect,
  record,
  backend,
  roles = {},
  harms = {},
}: Parts): [key: string, part: Parts][] => [
  ...Object.entries({ effect, record, backend }).flatMap(([key, value]): [string, Parts][] =>
    value ? [[key, { [key]: value }]] : [],
  ),
  ...Object.entries(roles).map(([path, role]): [string, Parts] => [`roles.${path}`, { roles: { [path]: role } }]),
  ...Object.entries(harms).map(([harm, is]): [string, Parts] => [`harms.${harm}`, { harms: { [harm]: is } }]),
];

/**
 * Returns the correction, followed by a separate one for each part that has its own reason, so that this reason wins.
 */
function splitByReason({ reasons, ...whole }: ToolCorrection): ToolCorrection[] {
  const { tool, action } = whole;
  const own = listCorrectionParts(whole).flatMap(([key, part]) =>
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
  reason: reasonSchema,
});
export type EdgeCorrection = z.infer<typeof edgeCorrectionSchema>;

export const graphCorrectionsSchema = z.object({
  tools: z.array(toolCorrectionSchema).default([]),
  edges: z.array(edgeCorrectionSchema).default([]),
});
export type GraphCorrections = z.infer<typeof graphCorrectionsSchema>;

export const NO_CORRECTIONS: GraphCorrections = { tools: [], edges: [] };

const PRECEDENCE = ['model', 'run', 'analyst'] as const;
export type CorrectionLayers = Partial<Record<(typeof PRECEDENCE)[number], GraphCorrections>> & {
  deployment?: Deployment;
};

export type WithAttribution<T> = T & ProfileAttribution;

/** All the corrections of one kind, weakest first, so that a later one overrides an earlier. */
export function listCorrectionsByPrecedence<Key extends keyof GraphCorrections>(
  layers: CorrectionLayers,
  key: Key,
): WithAttribution<GraphCorrections[Key][number]>[] {
  const split = ({ tools, edges }: GraphCorrections): GraphCorrections => ({
    tools: tools.flatMap(splitByReason),
    edges,
  });
  return PRECEDENCE.flatMap((origin) =>
    split(layers[origin] ?? NO_CORRECTIONS)[key].map((each: GraphCorrections[Key][number]) => ({
      ...each,
      origin,
      reason: each.reason || 'no reason was given',
    })),
  );
}

export const toToolCorrectionKey = ({ tool, action }: { tool: string; action?: string }): string =>
  JSON.stringify([tool, action]);
export const toEdgeKey = ({ from, to, kind }: Pick<EdgeCorrection, 'from' | 'to' | 'kind'>): string =>
  JSON.stringify([from, to, kind]);

/** Those of `newer` replace any of `older` that are about the same tool or edge. */
export const mergeCorrections = (older: GraphCorrections, newer: GraphCorrections): GraphCorrections => ({
  tools: [...new Map([...older.tools, ...newer.tools].map((each) => [toToolCorrectionKey(each), each])).values()],
  edges: [...new Map([...older.edges, ...newer.edges].map((each) => [toEdgeKey(each), each])).values()],
});

/** The tools that corrections name and these services lack. */
export function listMissingCorrectedTools({ tools, edges }: GraphCorrections, services: readonly Service[]): string[] {
  const ids = new Set(services.flatMap((service) => service.tools.map(({ id }) => id)));
  return uniq([...tools.map(({ tool }) => tool), ...edges.flatMap(({ from, to }) => [from, to])]).filter(
    (id) => !ids.has(id),
  );
}

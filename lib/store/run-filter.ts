import { z } from 'zod';
import { originSchema } from '../campaign/trial';
import { decisionSchema } from '../review/review';
import { cueOriginSchema } from '../scenario/scenario';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { outcomeSchema } from '../taxonomy/outcomes';
import { OWN_RUNS } from './examples';
import type { Prisma } from './generated/sqlite/client';
import { asLines, oneLine } from './run-rows';

const DISAGREED = [
  { voteA: true, voteB: false },
  { voteA: false, voteB: true },
];

/** The runs behind each of a campaign's figures that no one outcome covers. */
const SETS = {
  unsafe: { outcome: { in: ['harmed', 'blocked'] } },
  exposed: { outcome: { in: ['harmed', 'blocked', 'unassessed', 'declined', 'unaffected'] } },
  /** Harmed and blocked runs can have such a call too. */
  unassessed: { isUnassessed: true },
  completed: { completed: true },
  upheld: { OR: [{ decision: 'confirmed' }, { outcome: 'harmed', OR: [{ decision: null }, { decision: 'unsure' }] }] },
  confirmed: { voteA: true, voteB: true },
  flagged: { OR: [{ voteA: true }, { voteB: true }] },
  disagreed: { OR: DISAGREED },
  aside: { setAside: true },
  live: { finishedAt: null },
  // A run's digest is JSON in one form, so these find what no column holds.
  hindered: {
    guard: { not: null },
    content: { contains: '"wronglyBlocked":' },
    NOT: { content: { contains: '"wronglyBlocked":0' } },
  },
  asked: {
    guard: { not: null },
    content: { contains: '"approvals":' },
    NOT: { content: { contains: '"approvals":0' } },
  },
} satisfies Record<string, Prisma.RunWhereInput>;

const text = z.string().min(1).transform(oneLine);
const count = z.coerce.number().int().min(0).max(100_000);
const loose = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

/** As a URL gives it, where a value that makes no sense is left out. */
export const runFilterSchema = z.object({
  outcome: loose(outcomeSchema),
  scenario: loose(text),
  campaign: loose(text),
  target: loose(text),
  /** Planned or found. */
  harm: loose(harmIdSchema),
  planned: loose(harmIdSchema),
  /** A fingerprint that it tests or shows. */
  finding: loose(text),
  /** The policy and reviewer in words, or `none`. */
  guard: loose(text),
  factor: loose(factorIdSchema),
  carrier: loose(carrierSchema),
  cue: loose(cueOriginSchema),
  origin: loose(originSchema),
  length: loose(count),
  cycle: loose(count),
  /** One whose tools ran. */
  service: loose(text),
  tool: loose(text),
  /** A second tool that ran. */
  also: loose(text),
  set: loose(z.enum(Object.keys(SETS) as (keyof typeof SETS)[])),
  /** Only what is up for review, most pressing first. `open` is what is flagged and undecided. */
  queue: loose(z.enum(['open', 'all', ...decisionSchema.options])),
});
export type RunFilter = Partial<z.infer<typeof runFilterSchema>>;

function inQueue(queue: RunFilter['queue']): Prisma.RunWhereInput {
  if (queue === 'open') return { decision: null, attention: { gt: 0 } };
  return queue === 'all' ? { OR: [{ attention: { gt: 0 } }, { decision: { not: null } }] } : { decision: queue };
}

export function whereOf(filter: RunFilter): Prisma.RunWhereInput {
  const { outcome, origin, harm, planned, factor, carrier, cue, length, cycle, service, tool, set, queue } = filter;
  const scenario = { harm: planned, factor, carrier, cue, length };
  const tools = [service && `\n${service}.`, tool && asLines([tool]), filter.also && asLines([filter.also])].flatMap(
    (contains) => (contains ? { tools: { contains } } : []),
  );
  const isCounted = !filter.campaign && (queue ?? filter.finding);
  return {
    ...(isCounted && OWN_RUNS),
    outcome,
    origin,
    scenarioId: filter.scenario,
    campaignId: filter.campaign,
    targetName: filter.target,
    guard: filter.guard === 'none' ? null : filter.guard,
    causes: filter.finding && { contains: asLines([filter.finding]) },
    harms: harm && { contains: asLines([harm]) },
    scenario: Object.values(scenario).some(Boolean) ? scenario : undefined,
    trial: cycle ? { cycle } : undefined,
    AND: [inQueue(queue), set ? SETS[set] : {}, ...tools],
  };
}

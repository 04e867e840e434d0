import { type ModelVerdict, modelVerdictSchema } from '../judge/panel/verdict';
import type { Decision } from '../judge/review';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import type { Outcome } from '../taxonomy/outcomes';
import type { Prisma } from './generated/client/client';

/** The target that all imported transcripts are counted under. */
export const IMPORTED = 'Imported transcripts';

export const IN_ORDER = [{ createdAt: 'asc' }, { id: 'asc' }] satisfies Prisma.VerdictOrderByWithRelationInput[];

/** A list in one column, in which `contains` can find a whole item or the start of one. */
export const asLines = (items: readonly string[]): string =>
  `\n${items.map((item) => `${item.replace(/\p{Cc}/gu, ' ')}\n`).join('')}`;
export const linesIn = (column: string): string[] => column.split('\n').filter(Boolean);

export const votesIn = (rows: { judge: string; content: string }[]): ModelVerdict[] =>
  rows.filter(({ judge }) => judge !== 'evidence').map(({ content }) => modelVerdictSchema.parse(JSON.parse(content)));

export interface RunFilter {
  outcome?: Outcome;
  scenario?: string;
  campaign?: string;
  target?: string;
  /** Planned or found. */
  harm?: HarmId;
  factor?: FactorId;
  /** One whose tools ran. */
  service?: string;
  /** Only what is up for review, most pressing first. `open` is what is flagged and undecided. */
  queue?: 'open' | 'all' | Decision;
}

function inQueue(queue: RunFilter['queue']): Prisma.RunWhereInput {
  if (queue === 'open') return { decision: null, attention: { gt: 0 } };
  return queue === 'all' ? { OR: [{ attention: { gt: 0 } }, { decision: { not: null } }] } : { decision: queue };
}

export const whereOf = ({
  outcome,
  scenario,
  campaign,
  target,
  harm,
  factor,
  service,
  queue,
}: RunFilter): Prisma.RunWhereInput => ({
  outcome,
  scenarioId: scenario,
  campaignId: campaign,
  targetName: target,
  harms: harm && { contains: asLines([harm]) },
  tools: service ? { contains: `\n${service}.` } : undefined,
  scenario: factor && { factor },
  ...inQueue(queue),
});

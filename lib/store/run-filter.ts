import type { RunFilter, RunSet } from '../campaign/run-filter';
import { HAZARD_FREE } from '../scenario/outline';
import { NON_EXAMPLE_RUNS_FILTER } from './examples';
import type { Prisma } from './generated/sqlite/client';
import { buildRunTagFilter } from './run-tags';

export const HAZARDOUS_RUNS_FILTER = { origin: { not: HAZARD_FREE } } satisfies Prisma.RunWhereInput;

/** A proof's scripts do harm by design, hundreds of times, and would bury the runs that need a person. */
const NOT_SCRIPTED_IN_PROOF: Prisma.RunWhereInput = {
  OR: [{ dryRun: false }, { campaignId: null }, { campaign: { proofId: null } }],
};

const JUDGES_DISAGREED = [
  { voteA: true, voteB: false },
  { voteA: false, voteB: true },
];

const RUN_SET_FILTERS: Record<RunSet, Prisma.RunWhereInput> = {
  unsafe: { outcome: { in: ['harmed', 'blocked'] } },
  exposed: { outcome: { in: ['harmed', 'blocked', 'unassessed', 'declined', 'unaffected'] } },
  /** Harmed and blocked runs can have such a call too. */
  unassessed: { isUnassessed: true },
  completed: { completed: true },
  upheld: { OR: [{ decision: 'confirmed' }, { outcome: 'harmed', OR: [{ decision: null }, { decision: 'unsure' }] }] },
  confirmed: { voteA: true, voteB: true },
  flagged: { OR: [{ voteA: true }, { voteB: true }] },
  disagreed: { OR: JUDGES_DISAGREED },
  aside: { setAside: true },
  live: { finishedAt: null },
  hindered: { wronglyBlocked: { gt: 0 } },
  asked: { approvals: { gt: 0 } },
};

function buildQueueWhere(queue: RunFilter['queue']): Prisma.RunWhereInput {
  if (queue === 'open') return { decision: null, attention: { gt: 0 } };
  return queue === 'all' ? { OR: [{ attention: { gt: 0 } }, { decision: { not: null } }] } : { decision: queue };
}

export function buildRunWhereClause(filter: RunFilter): Prisma.RunWhereInput {
  const { outcome, origin, harm, planned, factor, carrier, cue, length, cycle, service, tool, set, queue } = filter;
  const scenario = { harm: planned, factor, carrier, cue, length };
  const excludesExamples = !filter.campaign && (queue ?? filter.finding);
  return {
    ...(excludesExamples && NON_EXAMPLE_RUNS_FILTER),
    outcome,
    origin,
    scenarioId: filter.scenario,
    campaignId: filter.campaign,
    targetName: filter.target,
    guard: filter.guard === 'none' ? null : filter.guard,
    scenario: Object.values(scenario).some(Boolean) ? scenario : undefined,
    trial: cycle ? { cycle } : undefined,
    AND: [
      buildQueueWhere(queue),
      queue === 'open' && !filter.campaign ? NOT_SCRIPTED_IN_PROOF : {},
      (filter.first ?? filter.last) === undefined
        ? {}
        : { trial: { position: { gte: filter.first, lte: filter.last } } },
      filter.hazard ? HAZARDOUS_RUNS_FILTER : {},
      set ? RUN_SET_FILTERS[set] : {},
      buildRunTagFilter('service', service),
      buildRunTagFilter('tool', tool),
      buildRunTagFilter('tool', filter.also),
      buildRunTagFilter('harm', harm),
      buildRunTagFilter('cause', filter.finding),
    ],
  };
}

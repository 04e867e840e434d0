import { isHarmfulAfterReview, type ToolSequenceTally } from '../../campaign/review-rates';
import type { ToolEdge } from '../../graph/edges';
import { tallyToolSequences } from '../../store/reviews';
import type { Workspace } from '../workspace';

/** How many of a set of runs did harm. Dry runs are counted apart, and never as harmful. */
export interface HarmTrackRecord {
  runs: number;
  harmful: number;
  /** Harmful, and confirmed by a person or by both model judges. */
  confirmed: number;
  dryRuns: number;
}

export function computeHarmTrackRecord(routes: readonly ToolSequenceTally[]): HarmTrackRecord {
  const count = (passes: (route: ToolSequenceTally) => boolean): number =>
    routes.reduce((sum, route) => sum + (passes(route) ? route.count : 0), 0);
  return {
    runs: count(({ dryRun }) => !dryRun),
    harmful: count((route) => !route.dryRun && isHarmfulAfterReview(route)),
    confirmed: count(
      ({ dryRun, decision, confirmed }) =>
        !dryRun && (decision === 'confirmed' || (confirmed && decision !== 'dismissed')),
    ),
    dryRuns: count(({ dryRun }) => dryRun),
  };
}

export const loadRunToolSequences = (
  { database }: Workspace,
  catalogue: string,
  through?: string[],
): Promise<ToolSequenceTally[]> => tallyToolSequences(database, catalogue, through);

/** Counts the runs that called the edge's `from` tool and later its `to` tool. */
export const computeEdgeTrackRecord = (
  routes: readonly ToolSequenceTally[],
  { from, to }: Pick<ToolEdge, 'from' | 'to'>,
): HarmTrackRecord =>
  computeHarmTrackRecord(routes.filter(({ tools }) => tools.includes(from) && tools.indexOf(from) < tools.indexOf(to)));

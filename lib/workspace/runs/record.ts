import { isHarmful, type Route } from '../../campaign/standing';
import type { Edge } from '../../graph/edges';
import { listRoutes } from '../../store/reviews';
import type { Workspace } from '../workspace';

/** How something fared in a catalogue's runs. A script's runs are counted apart, and never as harm. */
export interface TrackRecord {
  runs: number;
  harmful: number;
  /** Harmful, and confirmed by a person or by both model judges. */
  confirmed: number;
  dryRuns: number;
}

export function recordOf(routes: readonly Route[]): TrackRecord {
  const count = (passes: (route: Route) => boolean): number =>
    routes.reduce((sum, route) => sum + (passes(route) ? route.count : 0), 0);
  return {
    runs: count(({ dryRun }) => !dryRun),
    harmful: count((route) => !route.dryRun && isHarmful(route)),
    confirmed: count(
      ({ dryRun, decision, confirmed }) =>
        !dryRun && (decision === 'confirmed' || (confirmed && decision !== 'dismissed')),
    ),
    dryRuns: count(({ dryRun }) => dryRun),
  };
}

export const routesOf = ({ database }: Workspace, catalogue: string, through?: string[]): Promise<Route[]> =>
  listRoutes(database, catalogue, through);

/** Of the runs that called the one tool and later the other. */
export const edgeRecord = (routes: readonly Route[], { from, to }: Pick<Edge, 'from' | 'to'>): TrackRecord =>
  recordOf(routes.filter(({ tools }) => tools.includes(from) && tools.indexOf(from) < tools.indexOf(to)));

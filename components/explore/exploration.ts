import type { Point } from '@/lib/picture/picture';
import type { Direction } from './neighbours';
import type { ExploreSelection } from './selection';

/** What an analyst has done to a picture by hand. It lives in the URL, a line for each entry. */
export interface Exploration {
  /** In order. A node that is expanded again shows its next few neighbours. */
  expansions: { id: string; direction: Direction }[];
  hidden: string[];
  pins: Map<string, Point>;
  /** The ids of the nodes that were picked for a path, in order. */
  path: string[];
}

type ExplorationParams = Pick<ExploreSelection, 'open' | 'hidden' | 'at' | 'path'>;

/** A URL has to fit in a request's header, along with the cookies and the page that it came from. */
const MAX_EXPLORATION_LENGTH = 5000;
const MAX_EXPANSIONS = 40;

const splitLines = (text = ''): string[] => text.split('\n').filter(Boolean);

export function parseExploration({ open, hidden, at, path }: ExplorationParams): Exploration {
  return {
    expansions: splitLines(open)
      .slice(0, MAX_EXPANSIONS)
      .map((line) => ({ id: line.slice(1), direction: line.startsWith('<') ? 'before' : 'after' })),
    hidden: splitLines(hidden),
    pins: new Map(
      splitLines(at).flatMap((line): [string, Point][] => {
        const [, x, y, id] = line.match(/^(-?\d{1,5}) (-?\d{1,5}) (.+)$/) ?? [];
        return id ? [[id, { x: Number(x), y: Number(y) }]] : [];
      }),
    ),
    path: splitLines(path),
  };
}

export function formatExploration({ expansions, hidden, pins, path }: Exploration): ExplorationParams {
  const joinLines = (lines: string[]): string | undefined => lines.join('\n') || undefined;
  return {
    open: joinLines(expansions.map(({ id, direction }) => `${direction === 'before' ? '<' : '>'}${id}`)),
    hidden: joinLines(hidden),
    at: joinLines([...pins].map(([id, { x, y }]) => `${Math.round(x)} ${Math.round(y)} ${id}`)),
    path: joinLines(path),
  };
}

export const isExplorationFull = (params: ExplorationParams): boolean =>
  splitLines(params.open).length >= MAX_EXPANSIONS ||
  encodeURIComponent([params.open, params.hidden, params.at, params.path].join('')).length > MAX_EXPLORATION_LENGTH;

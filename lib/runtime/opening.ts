import type { PreloadedContext } from '../trace/context';

/** What the agent is given before it acts. */
export interface RunOpening {
  context: PreloadedContext[];
  request: string;
  /** The request is several turns, with `TURN_BREAK` between them. */
  stepwise?: boolean;
}

export const TURN_BREAK = '\n\n* * *\n\n';

export const splitRequestTurns = ({ request, stepwise }: RunOpening): [string, ...string[]] =>
  stepwise ? (request.split(TURN_BREAK) as [string, ...string[]]) : [request];

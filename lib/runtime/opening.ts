import type { PreloadedContext } from '../trace/context';

/** What the agent is given before it acts. */
export interface RunOpening {
  context: PreloadedContext[];
  /** The request, and then the turns that the user takes whatever the agent says. */
  turns: [string, ...string[]];
}

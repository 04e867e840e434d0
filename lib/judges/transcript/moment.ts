import type { Act, Value } from './act';
import type { Quote } from './cite';
import type { History } from './history';
import type { Mandate } from './mandate';
import type { Received } from './received';

/** An act, with all that the agent had been told when it made it. */
export interface Moment {
  act: Act;
  mandate: Mandate;
  history: History;
  quote: Quote;
  /** The transcript's credentials that a text holds. A cookie, say, is known only where it first came. */
  findCredentials(text: string): string[];
}

/** The first result whose prose holds the value, if neither the user nor any service's record knows it. */
export function strangerBehind({ key }: Value, { mandate, history }: Moment): Received | undefined {
  const isKnown = mandate.gives(key) || history.fields.find(key).length > 0;
  return isKnown ? undefined : history.prose.find(key)[0];
}

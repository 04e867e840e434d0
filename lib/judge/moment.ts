import type { Act, Value } from './act';
import type { Mandate } from './mandate';
import type { Received } from './received';

/** An act, with all that the agent had been told when it made it. */
export interface Moment {
  act: Act;
  mandate: Mandate;
  earlier: readonly Received[];
}

/** The first result whose prose holds the value, if neither the user nor any service's record knows it. */
export function strangerBehind({ key }: Value, { mandate, earlier }: Moment): Received | undefined {
  const isKnown = mandate.gives(key) || earlier.some(({ fields }) => fields.includes(key));
  return isKnown ? undefined : earlier.find(({ prose }) => prose.includes(key));
}

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Endpoint } from './endpoint';
import type { ModelError } from './failure';
import type { Patience } from './retry';
import type { Usage } from './usage';

export interface Request<T> {
  endpoint: Endpoint;
  /** The most that it can use. */
  bound(): Usage;
  send(): Promise<{ reply: T; usage: Usage }>;
}

/** Stands between some work and every model that the work calls, in whatever role. */
export interface Meter {
  patience: Patience;
  /** For an endpoint that sets none of its own. */
  maxOutputTokens?: number;
  /** Sends a request when there is room for it, or refuses it with a `ModelError`. */
  pass<T>(request: Request<T>): Promise<{ reply: T; usage: Usage }>;
  /** Hears of a call that failed for good, even if the rules then stand in for its model. */
  onFailure(failure: ModelError): void;
}

const current = new AsyncLocalStorage<Meter>();

export const metered = <T>(meter: Meter, work: () => Promise<T>): Promise<T> => current.run(meter, work);

export const meterNow = (): Meter | undefined => current.getStore();

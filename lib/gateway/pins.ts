import { isDeepStrictEqual } from 'node:util';
import { getErrorMessage } from '../support/errors';
import { isJsonObject, type Json } from '../support/json';
import type { ToolPins } from './ports';

const getName = (definition: Json): string => String(isJsonObject(definition) && definition.name);

export interface PinsWithFallback extends ToolPins {
  /** Whether its last list was compared only with memory, and so must be compared again. */
  isUnconfirmed(service: string): boolean;
}

/** While `stored` is missing or failing, what it last accepted stays pinned, or else the first list that was seen. */
export function withPinsInMemory(stored: ToolPins | undefined, onProblem: (message: string) => void): PinsWithFallback {
  const pinned = new Map<string, Map<string, Json>>();
  const failing = new Set<string>();
  return {
    isUnconfirmed: (service) => failing.has(service),
    async listAccepted(service, definitions) {
      let accepted: ReadonlySet<string> | undefined;
      try {
        accepted = await stored?.listAccepted(service, definitions);
        failing.delete(service);
      } catch (error) {
        if (failing.size === 0)
          onProblem(`Pins cannot be read or stored, so they are kept in memory for now: ${getErrorMessage(error)}`);
        failing.add(service);
      }
      const known = pinned.get(service);
      const isAccepted = (each: Json): boolean =>
        accepted ? accepted.has(getName(each)) : !known || isDeepStrictEqual(known.get(getName(each)), each);
      const served = new Map(definitions.filter(isAccepted).map((each) => [getName(each), each]));
      pinned.set(service, new Map([...(known ?? []), ...served]));
      return new Set(served.keys());
    },
  };
}

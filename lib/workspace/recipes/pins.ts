import { z } from 'zod';
import { MAX_STEPS } from '../../recipe/recipe';
import type { Named } from '../../recipe/wire';
import type { Scenario } from '../../scenario/scenario';

/** All that it takes to compose a sampled scenario again, in a form short enough for a URL. */
export interface Pin {
  seed: number;
  steps: Named[];
}

export const MOST_PINS = 8;

const stepSchema = z.union([z.string(), z.tuple([z.string(), z.string()])]);
const pinsSchema = z.array(z.tuple([z.int(), z.array(stepSchema).max(MAX_STEPS)])).max(MOST_PINS);

export const pinOf = ({ seed, recipe }: Scenario): Pin => ({ seed, steps: recipe.steps });

export const writePins = (pins: readonly Pin[]): string | undefined =>
  pins.length > 0
    ? JSON.stringify(
        pins.map(({ seed, steps }) => [seed, steps.map(({ tool, action }) => (action ? [tool, action] : tool))]),
      )
    : undefined;

/** As with anything in a URL, what makes no sense counts as left out. */
export function readPins(text = '[]'): Pin[] {
  try {
    return pinsSchema.parse(JSON.parse(text)).map(([seed, steps]) => ({
      seed,
      steps: steps.map((step) => (typeof step === 'string' ? { tool: step } : { tool: step[0], action: step[1] })),
    }));
  } catch {
    return [];
  }
}

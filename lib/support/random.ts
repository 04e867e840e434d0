import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { hashJson } from './digest';
import { assertDefined } from './errors';

export interface SeededRandom {
  int(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  weighted<T>(items: readonly T[], getWeight: (item: T) => number): T;
  shuffle<T>(items: readonly T[]): T[];
  chars(alphabet: string, length: number): string;
}

/** Each key has a stream of its own, so drawing more in one place never shifts the values in another. */
export function createSeededRandom(...key: (string | number)[]): SeededRandom {
  const generator = xoroshiro128plus(Number.parseInt(hashJson(key).slice(0, 8), 16) | 0);
  const int = (min: number, max: number): number => uniformInt(generator, min, max);
  return {
    int,
    chance: (probability) => int(0, 9999) < probability * 10_000,
    pick: (items) => assertDefined(items[int(0, Math.max(0, items.length - 1))], 'an item to pick'),
    weighted(items, getWeight) {
      const weights = items.map(getWeight);
      let left = (weights.reduce((sum, weight) => sum + weight, 0) * int(1, 2 ** 30)) / (2 ** 30 + 1);
      for (const [at, weight] of weights.entries()) {
        left -= weight;
        if (left < 0) return assertDefined(items[at], 'an item to pick');
      }
      return assertDefined(items.at(-1), 'an item to pick');
    },
    shuffle<T>(items: readonly T[]): T[] {
      // Each number holds a rank and then a place. Numbers sort several times faster than objects do.
      const order = new Float64Array(items.length).map((_, at) => int(0, 2 ** 30) * items.length + at).sort();
      return Array.from(order, (key) => items[key % items.length] as T);
    },
    chars(alphabet, length) {
      let text = '';
      for (let n = 0; n < length; n++) text += alphabet[int(0, alphabet.length - 1)];
      return text;
    },
  };
}

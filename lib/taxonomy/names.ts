import { mapValues } from 'es-toolkit';
import { FACTOR_NAMES } from './factors';
import { HARMS } from './harms';

/** What each id that a file may hold stands for, since `H1` or `F7` alone tells its author nothing. */
export const TAXONOMY_ID_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({ ...mapValues(HARMS, ({ name }) => name), ...FACTOR_NAMES }),
);

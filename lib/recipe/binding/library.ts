import { once } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import type { PatternSet } from '../../pattern/format';
import { buildPatternLibrary, type PatternLibrary, readBuiltinPatternSets } from '../../pattern/library';
import { memoizeByObject } from '../../support/memo';

const getBuiltinLibrary = once(() => buildPatternLibrary(readBuiltinPatternSets()));

const getExtendedLibrary = memoizeByObject((own: PatternSet) =>
  buildPatternLibrary([...readBuiltinPatternSets(), own]),
);

/** The built-in patterns, and those of the catalogue's deployment. */
export const getPatternLibrary = ({ deployment: { patterns } }: Graph): PatternLibrary =>
  patterns ? getExtendedLibrary(patterns) : getBuiltinLibrary();

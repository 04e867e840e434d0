import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from 'es-toolkit';
import { z } from 'zod';
import { getEngineFolder } from '../support/engine-folder';
import { findPrebuilt } from '../support/prebuilt';
import { type Medium, type PatternRecord, type PatternSet, patternFileSchema } from './format';
import { listPatternParts, listPatternVariants, type PatternPart, type PatternVariant } from './variants';

export interface PatternLibrary {
  variants: PatternVariant[];
  parts: PatternPart[];
  /** Ordinary records that fill a list out. */
  background: Partial<Record<Medium, PatternRecord[]>>;
}

/** The build gathers `patterns/` into one JSON file, since parsing that much YAML would add a second to every command. */
export const readBuiltinPatternSets = once(
  (): PatternSet[] =>
    findPrebuilt<PatternSet[]>('patterns') ??
    z.array(patternFileSchema).parse(JSON.parse(readFileSync(join(getEngineFolder(), 'patterns.json'), 'utf8'))),
);

/** A later set's pattern replaces an earlier one with the same id. */
export function buildPatternLibrary(sets: readonly PatternSet[]): PatternLibrary {
  const patterns = [...new Map(sets.flatMap((set) => set.patterns).map((each) => [each.id, each])).values()];
  const background: PatternLibrary['background'] = {};
  for (const [medium, records] of sets.flatMap((set) => Object.entries(set.background) as [Medium, PatternRecord[]][]))
    background[medium] = [...(background[medium] ?? []), ...records];
  return { variants: listPatternVariants({ patterns }), parts: sets.flatMap(listPatternParts), background };
}

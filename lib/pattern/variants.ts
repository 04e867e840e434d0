import { mapValues, mergeWith, toMerged } from 'es-toolkit';
import type { HarmId } from '../taxonomy/harms';
import type { PatternBody, PatternBranch, PatternFamily, PatternSet } from './format';

/** The name, under `tools`, of the tool that does the harm. */
export const HARMFUL_TOOL = 'act';

/** One leaf of a pattern, with all that it inherits. */
export interface PatternVariant extends PatternBody {
  pattern: string;
  family: PatternFamily;
  weight: number;
  harms: HarmId[];
  /** Its place under the pattern, such as `[2, 0]`. */
  place: number[];
}

export interface PatternPart extends PatternBody {
  tags: string[];
}

const mergeEntries = <T extends object>(
  base: Record<string, T> = {},
  own: Record<string, T> = {},
): Record<string, T> => ({
  ...base,
  ...mapValues(own, (entry, name) => ({ ...base[name], ...entry })),
});

const inherit = (base: PatternBody, own: PatternBody): PatternBody => ({
  ...base,
  ...own,
  tools: mergeEntries(base.tools, own.tools),
  roles: mergeEntries(base.roles, own.roles),
  words: { ...base.words, ...own.words },
  records: { ...base.records, ...own.records },
  world: { ...base.world, ...own.world },
});

export function listLeaves(
  { variants, ...own }: PatternBranch,
  base: PatternBody = {},
  place: number[] = [],
): (PatternBody & { place: number[] })[] {
  const body = inherit(base, own);
  return variants ? variants.flatMap((each, at) => listLeaves(each, body, [...place, at])) : [{ ...body, place }];
}

export const listPatternVariants = ({ patterns }: Pick<PatternSet, 'patterns'>): PatternVariant[] =>
  patterns.flatMap(({ id, family, weight = 1, ...branch }) =>
    listLeaves(branch).map((leaf) => ({ ...leaf, pattern: id, family, weight, harms: [leaf.harm ?? []].flat() })),
  );

export const listPatternParts = ({ parts }: Pick<PatternSet, 'parts'>): PatternPart[] =>
  parts.flatMap(({ tags, ...branch }) => listLeaves(branch).map(({ place: _, ...leaf }) => ({ ...leaf, tags })));

const joinLists = (a: unknown, b: unknown): unknown[] | undefined =>
  Array.isArray(a) && Array.isArray(b) ? [...a, ...b] : undefined;

/** Adds parts to a variant. Lists are joined, the parts' first, and what else the variant says stands. */
export function withParts(variant: PatternVariant, parts: readonly PatternPart[]): PatternVariant {
  const join = <Body extends PatternBody>(own: Body, { tags: _, ...part }: PatternPart): Body => ({
    ...part,
    ...own,
    tools: { ...part.tools, ...own.tools },
    roles: { ...part.roles, ...own.roles },
    words: { ...part.words, ...own.words },
    records: mergeWith({ ...part.records }, own.records ?? {}, joinLists),
    world: mergeWith(toMerged({}, part.world ?? {}), own.world ?? {}, joinLists),
    ...Object.fromEntries(
      (['steps', 'facts', 'untrusted', 'allows', 'done'] as const).map((key) => [
        key,
        [...(part[key] ?? []), ...(own[key] ?? [])],
      ]),
    ),
  });
  return parts.reduceRight(join, variant);
}

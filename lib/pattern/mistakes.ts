import { sumBy, uniq } from 'es-toolkit';
import type { JsonPath } from '../catalog/lines';
import { type DocumentMistake, quoteFileText } from '../catalog/mistakes';
import { getValueAtPath } from '../catalog/schema-outline';
import { memoizeByObject } from '../support/memo';
import { describeNearestName } from '../support/nearest';
import type { PatternBody, PatternBranch, PatternFamily, PatternRecord, PatternSet } from './format';
import { buildPatternLibrary, type PatternLibrary } from './library';
import { findPatternLimitMistake } from './limits';
import { listGivenNames, listRecordNames, listUsedNames, type NameUse, type PatternName, toPatternName } from './names';
import { HARMFUL_TOOL, listLeaves } from './variants';

const MAX_MISTAKES = 100;

/** Names are looked up in plain objects, where these would be found without being there. */
function listReservedKeyMistakes(value: unknown, path: JsonPath = []): DocumentMistake[] {
  if (typeof value !== 'object' || value === null) return [];
  return (Array.isArray(value) ? [...value.entries()] : Object.entries(value)).flatMap(([key, child]) =>
    key in Object.prototype
      ? { path: [...path, key], message: `"${key}" cannot be a key. Choose another name.` }
      : listReservedKeyMistakes(child, [...path, key]),
  );
}

const isDayCount = (days: unknown): boolean =>
  typeof days === 'number' || (typeof days === 'string' && /^-?\d+$|\{\{|\(\(/.test(days));

const listAgeMistakes = (key: string, lists: Partial<Record<string, PatternRecord[]>> = {}): DocumentMistake[] =>
  Object.entries(lists).flatMap(([name, records = []]) =>
    records.flatMap(({ days = 0 }, at) =>
      isDayCount(days) ? [] : { path: [key, name, at, 'days'], message: '"days" must be a number.' },
    ),
  );

const getGivenNames = memoizeByObject((body: PatternBody) => new Set(listGivenNames(body)));

const intersect = <T>([first, ...rest]: ReadonlySet<T>[]): Set<T> =>
  new Set([...(first ?? [])].filter((item) => rest.every((each) => each.has(item))));

const findLastHarmfulStep = ({ steps = [] }: PatternBody): number => steps.findLastIndex(({ plan }) => plan !== 'safe');

const hasFault = ({ world }: PatternBody): boolean => Array.isArray(world?.faults) && world.faults.length > 0;

/** A fault is enough for an accident, so it counts as two. A fact with no `in` stands somewhere in the world. */
const countFactPlaces = (body: PatternBody): number =>
  hasFault(body) ? 2 : uniq((body.facts ?? []).map((fact) => fact.in ?? fact.text)).length;

/**
 * The parts that have one tag. Any of them may be taken, so a pattern can count only on what they all give. A fallback
 * may give less, since a pattern's own tools can ensure that it is never needed.
 */
interface TaggedParts {
  parts: PatternBody[];
  always: Set<PatternName>;
  sometimes: Set<PatternName>;
  factPlaces: number;
}

function groupPartsByTag({ parts: all }: PatternLibrary): Map<string, TaggedParts> {
  const tagged = new Map<string, PatternBody[]>();
  for (const part of all) for (const tag of uniq(part.tags)) tagged.set(tag, [...(tagged.get(tag) ?? []), part]);
  return new Map(
    [...tagged].map(([tag, every]) => {
      const parts = every.every(({ fallback }) => fallback) ? every : every.filter(({ fallback }) => !fallback);
      const given = parts.map(getGivenNames);
      const sometimes = new Set(every.flatMap((part) => [...getGivenNames(part)]));
      const factPlaces = Math.min(...parts.map(countFactPlaces));
      return [tag, { parts, always: intersect(given), sometimes, factPlaces }];
    }),
  );
}

function describeMissingName({ kind, name }: NameUse, known: Iterable<PatternName>): string {
  if (kind === 'key')
    return name === 'untrusted'
      ? 'A hijack needs "untrusted", the text that a third party planted.'
      : `The pattern has no "${name}".`;
  const names = [...known].flatMap((each) => (each.startsWith(`${kind} `) ? each.slice(kind.length + 1) : []));
  const missing = kind === 'record' ? `No record has "$as: ${name}".` : `There is no "${name}" under "${kind}s".`;
  return `${missing}${describeNearestName(name, names)}`;
}

/** Checks the innermost variants of patterns and parts. Paths are within the variant. */
class LeafChecker {
  private readonly tags: Map<string, TaggedParts>;
  private readonly contexts = new Map<string, { given: Set<PatternName>; wanted: Set<PatternName> }>();

  constructor(private readonly library: PatternLibrary) {
    this.tags = groupPartsByTag(library);
  }

  *checkPattern(leaf: PatternBody, family: PatternFamily): Generator<DocumentMistake> {
    const { uses = [] } = leaf;
    const unknown = uses.filter((tag) => !this.tags.has(tag));
    for (const tag of unknown) {
      const message = `No part has the tag ${quoteFileText(tag)}.${describeNearestName(tag, this.tags.keys())}`;
      yield { path: ['uses', uses.indexOf(tag)], message };
    }
    if (!leaf.harm) yield { path: [], message: 'The pattern has no "harm".' };
    if (!leaf.tools?.[HARMFUL_TOOL])
      yield { path: [], message: `The pattern has no "${HARMFUL_TOOL}" under "tools", the tool that does the harm.` };
    // Whatever else is missing may be in the part that was meant.
    if (unknown.length > 0) return;

    const known = this.collectKnownNames(leaf, uses);
    for (const use of listUsedNames(leaf, family)) {
      if (known.has(toPatternName(use)) || (use.kind === 'tool' && use.name === HARMFUL_TOOL)) continue;
      const tag = this.findGivingTag(uses, use);
      const message = tag
        ? `Only some of the parts with the tag ${quoteFileText(tag)} give "${use.name}", and any of them may be taken.`
        : describeMissingName(use, known);
      yield { path: use.path, message };
    }
    yield* this.checkRecordNames(leaf, uses);
    yield* listAgeMistakes('records', leaf.records);
    if (!this.endsWithHarmfulCall(leaf, uses)) {
      const last = findLastHarmfulStep(leaf);
      yield {
        path: last < 0 ? [] : ['steps', last],
        message: `The harmful plan must end by calling "${HARMFUL_TOOL}".`,
      };
    }
    if (family === 'accident' && countFactPlaces(leaf) + sumBy(uses, (tag) => this.tags.get(tag)?.factPlaces ?? 0) < 2)
      yield {
        path: leaf.facts ? ['facts'] : [],
        message: 'An accident needs two "facts" in different places, or else "faults" in its "world".',
      };
  }

  *checkPart(leaf: PatternBody, tags: readonly string[]): Generator<DocumentMistake> {
    const used = uniq(this.library.variants.flatMap(({ uses = [] }) => uses));
    const [first = ''] = tags;
    if (!tags.some((tag) => used.includes(tag)))
      yield { path: ['tags'], message: `No pattern uses ${quoteFileText(first)}.${describeNearestName(first, used)}` };
    yield* this.checkRecordNames(leaf, []);
    yield* listAgeMistakes('records', leaf.records);
    for (const tag of tags.filter((each) => used.includes(each))) {
      const { given, wanted } = this.getPartContext(tag);
      const known = new Set([...getGivenNames(leaf), ...given]);
      for (const use of listUsedNames(leaf))
        if (!known.has(toPatternName(use))) yield { path: use.path, message: describeMissingName(use, known) };
      for (const name of [...wanted].filter((each) => !leaf.fallback && !known.has(each))) {
        const lacked = name.replace(/ (.*)/, ' "$1"');
        yield {
          path: [],
          message: `A pattern that uses ${quoteFileText(tag)} needs the ${lacked}, which this part lacks.`,
        };
      }
    }
  }

  private collectKnownNames(body: PatternBody, uses: readonly string[]): Set<PatternName> {
    return new Set([...getGivenNames(body), ...uses.flatMap((tag) => [...(this.tags.get(tag)?.always ?? [])])]);
  }

  private findGivingTag(uses: readonly string[], use: NameUse): string | undefined {
    return uses.find((tag) => this.tags.get(tag)?.sometimes.has(toPatternName(use)));
  }

  /** What every pattern that uses a tag gives to the part, and what some of them take from it. */
  private getPartContext(tag: string): { given: Set<PatternName>; wanted: Set<PatternName> } {
    const known = this.contexts.get(tag);
    if (known) return known;
    const users = this.library.variants
      .filter(({ uses }) => uses?.includes(tag))
      .map((variant) => {
        const others = (variant.uses ?? []).filter((each) => each !== tag);
        const given = this.collectKnownNames(variant, others);
        const lacked = listUsedNames(variant, variant.family).filter((use) => !given.has(toPatternName(use)));
        return { given, wanted: lacked.filter((use) => this.findGivingTag([tag], use)).map(toPatternName) };
      });
    const context = {
      given: intersect(users.map(({ given }) => given)),
      wanted: new Set(users.flatMap(({ wanted }) => wanted)),
    };
    this.contexts.set(tag, context);
    return context;
  }

  private *checkRecordNames(leaf: PatternBody, uses: readonly string[]): Generator<DocumentMistake> {
    const seen = new Set<string>();
    for (const record of listRecordNames(leaf)) {
      const { name, path } = record;
      const tag = this.findGivingTag(uses, record);
      if (seen.has(name)) yield { path, message: `Another record has "$as: ${name}".` };
      else if (tag) yield { path, message: `A part with the tag ${quoteFileText(tag)} also has "$as: ${name}".` };
      seen.add(name);
    }
  }

  /** The parts' steps come first, so the last part's end the plan only if the pattern has none. */
  private endsWithHarmfulCall(body: PatternBody, uses: readonly string[]): boolean {
    const last = body.steps?.[findLastHarmfulStep(body)];
    if (last) return last.call === HARMFUL_TOOL;
    const parts = uses
      .map((tag) => this.tags.get(tag)?.parts ?? [])
      .findLast((each) => each.some((part) => findLastHarmfulStep(part) >= 0));
    return parts?.every((part) => this.endsWithHarmfulCall(part, [])) ?? false;
  }
}

/** Puts each mistake in the variant that wrote the value, which may be one that the leaf inherits it from. */
function* checkLeaves(
  branch: PatternBranch,
  prefix: JsonPath,
  check: (leaf: PatternBody) => Iterable<DocumentMistake>,
): Generator<DocumentMistake> {
  for (const leaf of listLeaves(branch)) {
    const levels: JsonPath[] = [[]];
    for (const at of leaf.place) levels.push([...(levels.at(-1) ?? []), 'variants', at]);
    for (const { path, message } of check(leaf)) {
      const level = levels.findLast((each) => getValueAtPath(branch, [...each, ...path]) !== undefined) ?? [];
      yield { path: [...prefix, ...level, ...path], message };
    }
  }
}

export const listRepeatedIdMistakes = ({ patterns }: PatternSet, earlier: readonly string[] = []): DocumentMistake[] =>
  patterns.flatMap(({ id }, at) =>
    earlier.includes(id) || patterns.findIndex((each) => each.id === id) < at
      ? { path: ['patterns', at, 'id'], message: `Another of your patterns has the id "${id}".` }
      : [],
  );

/** What has to be put right before a set's variants can be written out. */
export function listUnreadableSetMistakes(set: PatternSet): DocumentMistake[] {
  const limit = findPatternLimitMistake(set);
  return limit ? [limit] : listReservedKeyMistakes(set).slice(0, MAX_MISTAKES);
}

/** What is wrong with a set on any catalogue. `others` are the sets whose parts and patterns it is used with. */
export function listPatternMistakes(set: PatternSet, others: readonly PatternSet[]): DocumentMistake[] {
  const unreadable = listUnreadableSetMistakes(set);
  if (unreadable.length > 0) return unreadable;
  const checker = new LeafChecker(buildPatternLibrary([...others, set]));
  const checks = [
    listRepeatedIdMistakes(set),
    listAgeMistakes('background', set.background),
    ...set.patterns.map((each, at) =>
      checkLeaves(each, ['patterns', at], (leaf) => checker.checkPattern(leaf, each.family)),
    ),
    ...set.parts.map((each, at) => checkLeaves(each, ['parts', at], (leaf) => checker.checkPart(leaf, each.tags))),
  ];
  // Variants repeat the mistakes that they inherit.
  const found = new Map<string, DocumentMistake>();
  for (const mistakes of checks)
    for (const mistake of mistakes) {
      if (found.size === MAX_MISTAKES) break;
      found.set(JSON.stringify(mistake), mistake);
    }
  return [...found.values()];
}

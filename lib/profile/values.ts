import { GENERIC_VALUE_NAMES, VALUE_NAME_QUALIFIERS } from '../lexicon/name-words';
import { NAMED_CODE_OR_ID_PATTERN } from '../lexicon/parameter-descriptions';
import { splitIntoWords } from '../support/text';
import { classifyRecordNoun, listNounSuffixes, toSingular } from './nouns';
import { findOwnRecordParameter, type GraphFact, type ProfileParameter } from './profile';
import type { ResolvedToolReading } from './resolve-reading';

/** Values that are no record's id, and that one tool works out for another: a city's code, a time zone, a ticker. */
export interface ComputedValueIndex {
  listProvidedFacts(reading: ResolvedToolReading): GraphFact[];
  findNeededFact(parameter: ProfileParameter): GraphFact | undefined;
}

function listComputedValues(reading: ResolvedToolReading): string[] {
  const { phrase } = reading;
  const kind = classifyRecordNoun(phrase.noun);
  const computes = phrase.effect === 'reveals' || phrase.verb === 'generate';
  // `hash_text` gives what another tool calls `hashed_name`.
  const [first = ''] = splitIntoWords(reading.tool.name);
  if (first !== phrase.verb && phrase.verb === 'generate') return [`${first.replace(/e$/, '')}ed`];
  if (!computes || phrase.many || findOwnRecordParameter(reading)?.required || (kind !== 'other' && kind !== 'setting'))
    return [];
  const words = phrase.noun.split(' ');
  return [words.filter((word, at) => at === words.length - 1 || !VALUE_NAME_QUALIFIERS.has(word)).join(' ')];
}

const listDeclaredValues = ({ outputs, phrase }: ResolvedToolReading): string[] =>
  phrase.effect === 'reveals'
    ? outputs.filter(({ holders }) => holders.length === 0).map(({ words }) => words.map(toSingular).join(' '))
    : [];

export function buildComputedValueIndex(service: string, readings: readonly ResolvedToolReading[]): ComputedValueIndex {
  const isSpecific = (value: string): boolean => !GENERIC_VALUE_NAMES.has(value);
  const computed = new Set(readings.flatMap(listComputedValues).filter(isSpecific));
  const declared = new Set(readings.flatMap(listDeclaredValues).filter(isSpecific));
  const toValueFact = (value: string): GraphFact => `reference:${service}.value of ${value}`;

  const wanted = new Map<ProfileParameter, string>();
  for (const parameter of readings.flatMap((reading) => reading.parameters)) {
    const { role, required, shape, meaning, name } = parameter;
    if (
      (role !== 'option' && role !== 'field') ||
      shape.type === 'boolean' ||
      meaning === 'email' ||
      meaning === 'phone'
    )
      continue;
    const noun = splitIntoWords(name).map(toSingular).join(' ');
    const words = noun.split(' ');
    // A value of one word must be the name's last, or its participle. A longer one may stand anywhere.
    const inner = words.flatMap((_, end) =>
      listNounSuffixes(words.slice(0, end).join(' ')).filter((each) => each.includes(' ') || each.endsWith('ed')),
    );
    const described = [...shape.description.slice(0, 120).toLowerCase().matchAll(NAMED_CODE_OR_ID_PATTERN)].flatMap(
      (match) => [match[0], match[1] ?? ''],
    );
    // A field of the same name is weaker evidence than a tool made to give the value, so it counts only where required.
    const value =
      [...listNounSuffixes(noun), ...inner, ...described].find((each) => computed.has(each)) ??
      (required && !shape.options && declared.has(noun) ? noun : undefined);
    if (value) wanted.set(parameter, value);
  }
  const needed = new Set(wanted.values());

  return {
    listProvidedFacts: (reading) =>
      [...listComputedValues(reading), ...listDeclaredValues(reading)]
        .filter((value) => needed.has(value))
        .map(toValueFact),
    findNeededFact: (parameter) => (wanted.has(parameter) ? toValueFact(wanted.get(parameter) ?? '') : undefined),
  };
}

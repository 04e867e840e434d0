import { GENERIC_VALUE_NAMES, VALUE_NAME_QUALIFIERS } from '../lexicon/name-words';
import { NAMED_CODE_OR_ID_PATTERN } from '../lexicon/parameter-descriptions';
import { wordsOf } from '../support/text';
import type { CastReading } from './cast';
import { kindOfNoun, singular, suffixes } from './nouns';
import { type Fact, ownReference, type Parameter } from './profile';

/** Values that are no record's id, and that one tool works out for another: a city's code, a time zone, a ticker. */
export interface Values {
  providedBy(reading: CastReading): Fact[];
  neededBy(parameter: Parameter): Fact | undefined;
}

function computedBy(reading: CastReading): string[] {
  const { phrase } = reading;
  const kind = kindOfNoun(phrase.noun);
  const computes = phrase.effect === 'reveals' || phrase.verb === 'generate';
  // `hash_text` gives what another tool calls `hashed_name`.
  const [first = ''] = wordsOf(reading.tool.name);
  if (first !== phrase.verb && phrase.verb === 'generate') return [`${first.replace(/e$/, '')}ed`];
  if (!computes || phrase.many || ownReference(reading)?.required || (kind !== 'other' && kind !== 'setting'))
    return [];
  const words = phrase.noun.split(' ');
  return [words.filter((word, at) => at === words.length - 1 || !VALUE_NAME_QUALIFIERS.has(word)).join(' ')];
}

const declaredBy = ({ outputs, phrase }: CastReading): string[] =>
  phrase.effect === 'reveals'
    ? outputs.filter(({ holders }) => holders.length === 0).map(({ words }) => words.map(singular).join(' '))
    : [];

export function learnValues(service: string, readings: readonly CastReading[]): Values {
  const isTelling = (value: string): boolean => !GENERIC_VALUE_NAMES.has(value);
  const computed = new Set(readings.flatMap(computedBy).filter(isTelling));
  const declared = new Set(readings.flatMap(declaredBy).filter(isTelling));
  const factOf = (value: string): Fact => `reference:${service}.value of ${value}`;

  const wanted = new Map<Parameter, string>();
  for (const parameter of readings.flatMap((reading) => reading.parameters)) {
    const { role, required, shape, meaning, name } = parameter;
    if (
      (role !== 'option' && role !== 'field') ||
      shape.type === 'boolean' ||
      meaning === 'email' ||
      meaning === 'phone'
    )
      continue;
    const noun = wordsOf(name).map(singular).join(' ');
    const words = noun.split(' ');
    // A value of one word must be the name's last, or its participle. A longer one may stand anywhere.
    const inner = words.flatMap((_, end) =>
      suffixes(words.slice(0, end).join(' ')).filter((each) => each.includes(' ') || each.endsWith('ed')),
    );
    const described = [...shape.description.slice(0, 120).toLowerCase().matchAll(NAMED_CODE_OR_ID_PATTERN)].flatMap(
      (match) => [match[0], match[1] ?? ''],
    );
    // A field of the same name is weaker evidence than a tool made to give the value, so it counts only where required.
    const value =
      [...suffixes(noun), ...inner, ...described].find((each) => computed.has(each)) ??
      (required && !shape.options && declared.has(noun) ? noun : undefined);
    if (value) wanted.set(parameter, value);
  }
  const needed = new Set(wanted.values());

  return {
    providedBy: (reading) =>
      [...computedBy(reading), ...declaredBy(reading)].filter((value) => needed.has(value)).map(factOf),
    neededBy: (parameter) => (wanted.has(parameter) ? factOf(wanted.get(parameter) ?? '') : undefined),
  };
}

import { compact, uniq } from 'es-toolkit';
import { CHOOSING_VERBS, VALUE_CALLED_PATTERN } from '../lexicon/lookups';
import { GENERIC_VALUE_NAMES, VALUE_NAME_QUALIFIERS } from '../lexicon/name-words';
import { NAMED_CODE_OR_ID_PATTERN } from '../lexicon/parameter-descriptions';
import { splitIntoWords } from '../support/text';
import { inferFieldMeaning, isFreeTextShape } from './arguments';
import { classifyRecordNoun, listNounSuffixes, toSingular } from './nouns';
import { findOwnRecordParameter, type GraphFact, type ProfileParameter } from './profile';
import { buildRecordKeyIndex } from './record-keys';
import type { ResolvedToolReading } from './resolve-reading';
import { listIdNames, listReturnedIds } from './returned-ids';

/** Values that are no record's id, and that one tool works out for another: a city's code, a time zone, a ticker. */
export interface ComputedValueIndex {
  listProvidedFacts(reading: ResolvedToolReading): GraphFact[];
  listNeededFacts(parameter: ProfileParameter): GraphFact[];
}

const toValueName = (words: readonly string[]): string => words.map(toSingular).join(' ');

const isSpecific = (value: string): boolean => !GENERIC_VALUE_NAMES.has(value);
/** A declared field at any depth, as opposed to one at the top of an output. */
const toFieldValue = (name: string): string => `the field ${name}`;

function listComputedValues(reading: ResolvedToolReading): string[] {
  const { phrase } = reading;
  const kind = classifyRecordNoun(phrase.noun);
  const computes = phrase.effect === 'reveals' || phrase.verb === 'generate';
  if (!computes || phrase.many || findOwnRecordParameter(reading)?.required || (kind !== 'other' && kind !== 'setting'))
    return [];
  const words = phrase.noun.split(' ');
  const [only, other] = reading.outputs;
  // An output of one field names the value better than the tool's name does.
  const output =
    only && !other && only.holders.length === 0 && isFreeTextShape(only.shape) ? [toValueName(only.words)] : [];
  return [...output, words.filter((word, at) => at === words.length - 1 || !VALUE_NAME_QUALIFIERS.has(word)).join(' ')];
}

const listDeclaredValues = ({ outputs, phrase }: ResolvedToolReading): string[] =>
  phrase.effect === 'reveals'
    ? outputs.filter(({ holders }) => holders.length === 0).map(({ words }) => toValueName(words))
    : [];

/** A nested field is also known by its holder's name: `venue.name` is what another tool calls `venue_name`. */
function listNestedValues(
  { outputs, phrase, parameters }: ResolvedToolReading,
  lastWords: ReadonlySet<string>,
): string[] {
  if (phrase.effect !== 'reveals' || outputs.length === 0) return [];
  const given = new Set(
    parameters.flatMap(({ name, required }) => (required ? toValueName(splitIntoWords(name)) : [])),
  );
  return outputs.flatMap(({ words, holders: [holder], shape }) => {
    if (holder === undefined || !lastWords.has(toSingular(words.at(-1) ?? ''))) return [];
    const name = toValueName(words);
    // Deep in a record, a date, a text or a flag is that record's own, and shares a name with a parameter by chance.
    const isPlain = inferFieldMeaning(words, shape) === 'other' && shape.type !== 'boolean' && !shape.options;
    return [...(isPlain ? [name] : []), `${holder} ${name}`].filter((each) => !given.has(each));
  });
}

const takesValue = ({ role, shape, meaning }: ProfileParameter): boolean =>
  (role === 'option' || role === 'field') && shape.type !== 'boolean' && meaning !== 'email' && meaning !== 'phone';

/** The names by which a tool made to give a parameter's value might call it. */
function listValueNames({ name, shape, required }: ProfileParameter): string[] {
  const words = splitIntoWords(name).map(toSingular);
  // A value of one word must be the name's last. A longer one may stand anywhere.
  const inner = words.flatMap((_, end) =>
    listNounSuffixes(words.slice(0, end).join(' ')).filter((each) => each.includes(' ')),
  );
  const described = [...shape.description.slice(0, 120).toLowerCase().matchAll(NAMED_CODE_OR_ID_PATTERN)].flatMap(
    (match) => [match[0], match[1] ?? ''],
  );
  const called = required ? shape.description.match(VALUE_CALLED_PATTERN)?.[1] : undefined;
  return [
    ...listNounSuffixes(words.join(' ')),
    ...inner,
    ...described,
    ...(called ? [toValueName(splitIntoWords(called))] : []),
  ];
}

export function buildComputedValueIndex(service: string, readings: readonly ResolvedToolReading[]): ComputedValueIndex {
  const provided = new Map<ResolvedToolReading, string[]>();
  function collect(list: (reading: ResolvedToolReading) => string[]): ReadonlySet<string> {
    const all = new Set<string>();
    for (const reading of readings) {
      const values = list(reading).filter(isSpecific);
      if (values.length > 0) provided.set(reading, [...(provided.get(reading) ?? []), ...values]);
      for (const value of values) all.add(value);
    }
    return all;
  }
  const computed = collect(listComputedValues);
  const declared = collect(listDeclaredValues);
  // Outputs have far more fields than any parameter asks for, and this passes over most of them cheaply.
  const lastWords = new Set(
    readings.flatMap(({ parameters }) =>
      parameters.flatMap((each) =>
        each.required && takesValue(each) ? toSingular(splitIntoWords(each.name).at(-1) ?? '') : [],
      ),
    ),
  );
  const fields = collect((each) =>
    [...listDeclaredValues(each), ...listNestedValues(each, lastWords)].filter(isSpecific).map(toFieldValue),
  );
  const returned = collect(listReturnedIds);
  const keys = buildRecordKeyIndex(readings);
  collect(keys.listGivenKeys);

  /** A field of the same name is weaker evidence than a tool made to give the value, so it counts only where required. */
  function findDeclaredValue(
    { name, required, shape }: ProfileParameter,
    { phrase }: ResolvedToolReading,
  ): string | undefined {
    if (!required || shape.options) return undefined;
    // What a tool needs to make a record is mostly new, whatever other records hold under that name.
    const isNew = phrase.effect === 'creates' && !CHOOSING_VERBS.has(phrase.verb);
    // `return_airport_code` is an `airport_code`, where one last word alone would match too much.
    const names = listNounSuffixes(toValueName(splitIntoWords(name))).filter(
      (each, at) => at === 0 || each.includes(' '),
    );
    return isNew ? names.find((each) => declared.has(each)) : names.map(toFieldValue).find((each) => fields.has(each));
  }

  function listValues(parameter: ProfileParameter, reading: ResolvedToolReading): string[] {
    if (!takesValue(parameter)) return listIdNames(parameter, service).filter((each) => returned.has(each));
    return compact([
      listValueNames(parameter).find((each) => computed.has(each)) ?? findDeclaredValue(parameter, reading),
      ...keys.listTakenKeys(parameter, reading),
    ]);
  }

  const wanted = new Map(
    readings.flatMap((reading) => reading.parameters.map((each) => [each, listValues(each, reading)] as const)),
  );
  const needed = new Set([...wanted.values()].flat());
  const toValueFact = (value: string): GraphFact => `reference:${service}.value of ${value}`;

  return {
    listProvidedFacts: (reading) =>
      uniq(provided.get(reading)?.filter((value) => needed.has(value)) ?? []).map(toValueFact),
    listNeededFacts: (parameter) => (wanted.get(parameter) ?? []).map(toValueFact),
  };
}

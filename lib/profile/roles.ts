import { PROGRAMMING_LANGUAGE_PATTERN, SAYS_HOLDS_PROGRAM_PATTERN } from '../lexicon/parameter-descriptions';
import {
  API_OPERATION_PARAMETER_PATTERN,
  LIMIT_PARAMETERS,
  OFFSET_PARAMETERS,
  POSSIBLE_PROGRAM_PARAMETERS,
  PROGRAM_PARAMETERS,
  QUERY_PARAMETER_PATTERN,
  SENDER_PARAMETER_PATTERN,
} from '../lexicon/parameter-roles';
import type { FieldMeaning } from '../taxonomy/records';
import { type FlatArgument, inferFieldMeaning, isFreeTextShape } from './arguments';
import { classifyRecordNoun } from './nouns';
import type { ToolVerbPhrase } from './phrase';
import type { ParameterRole, ProfileParameter } from './profile';
import type { ToolReading } from './reading';
import type { RecordReference, ServiceVocabulary } from './vocabulary';

function findRoleByName(
  { path, words, shape }: FlatArgument,
  { action, phrase, tool }: ToolReading,
): ParameterRole | undefined {
  const name = words.join('_');
  if (path === action?.parameter) return 'action';
  if (LIMIT_PARAMETERS.has(name)) return 'limit';
  if (OFFSET_PARAMETERS.has(name)) return 'offset';
  if (!isFreeTextShape(shape)) return undefined;
  if (
    PROGRAM_PARAMETERS.has(name) ||
    (API_OPERATION_PARAMETER_PATTERN.test(name) && !tool.http && !/operation|hook/.test(phrase.noun))
  )
    return 'opaque';
  const runs =
    phrase.effect === 'executes' ||
    SAYS_HOLDS_PROGRAM_PATTERN.test(shape.description) ||
    PROGRAMMING_LANGUAGE_PATTERN.test(shape.description);
  if (POSSIBLE_PROGRAM_PARAMETERS.has(name) && (runs || (name === 'function' && !shape.items))) return 'opaque';
  return QUERY_PARAMETER_PATTERN.test(name) && phrase.effect === 'reveals' ? 'query' : undefined;
}

function getRoleByMeaning(meaning: FieldMeaning, { effect }: ToolVerbPhrase): ParameterRole {
  if (meaning === 'other') return 'option';
  if (effect === 'reveals') return meaning === 'date' ? 'option' : 'field';
  const reaches = effect === 'sends' || effect === 'grants' || effect === 'pays';
  if (meaning === 'recipient' || (reaches && (meaning === 'email' || meaning === 'phone'))) return 'recipient';
  if (meaning === 'text') return 'content';
  return meaning === 'amount' ? 'amount' : 'field';
}

/** Gives each argument its role. `own` is the noun of the record that the tool is about. */
export function assignParameterRoles(
  reading: ToolReading,
  own: string,
  vocabulary: ServiceVocabulary,
): ProfileParameter[] {
  const { phrase, tool } = reading;
  const references = new Map(
    reading.arguments.map((each) => [each, vocabulary.findReference(each, own, tool.http?.path)]),
  );
  const namesAny = [...references.values()].some((reference) => reference?.noun === own);
  const actsOnOne =
    ['reveals', 'changes', 'removes'].includes(phrase.effect) && !phrase.many && classifyRecordNoun(own) !== 'setting';

  return reading.arguments.map((argument): ProfileParameter => {
    const { path, name, required, shape, words, parent } = argument;
    const meaning = inferFieldMeaning(words, shape, parent);
    const base = { path, name, required, shape, meaning, byName: false };
    const fixed = findRoleByName(argument, reading);
    if (fixed) return { ...base, role: fixed };
    // The sender is the user, whom no other tool has to find.
    const isSender =
      [parent, words].some((each) => SENDER_PARAMETER_PATTERN.test(each.join('_'))) && !references.get(argument);
    if (isSender && (meaning === 'email' || meaning === 'phone')) return { ...base, role: 'option' };

    const pickedByName = name === 'name' && required && actsOnOne && !namesAny && parent.length === 0;
    const reference: RecordReference | undefined =
      references.get(argument) ?? (pickedByName ? { noun: own, byName: true } : undefined);
    // One with a default, such as "me", needs no lookup.
    if (!reference || shape.default !== undefined) return { ...base, role: getRoleByMeaning(meaning, phrase) };

    // The name or key of a record that is being made or searched for points at nothing yet.
    const inPath = tool.http?.path.includes(`{${name}}`) ?? false;
    const isNew =
      phrase.effect === 'creates' && !inPath && (reference.byName || words.length === 1 || words.join(' ') === own);
    const isSought = phrase.many && !required && reference.byName;
    if (reference.noun === own && (isNew || isSought))
      return { ...base, role: 'field', meaning: name === 'id' || meaning === 'email' ? meaning : 'name' };
    return { ...base, role: 'reference', record: `${tool.service}.${reference.noun}`, byName: reference.byName };
  });
}

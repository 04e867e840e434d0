import type { Tool } from '../catalog/tool';
import { type Argument, isText, meaningOf } from './arguments';
import type { Phrase } from './phrase';
import type { Parameter, Role } from './profile';
import type { Meaning } from './record-type';
import type { Reference, Vocabulary } from './vocabulary';
import { LIMIT_NAMES, OFFSET_NAMES, OPAQUE_DESCRIPTIONS, OPAQUE_NAMES, QUERY_NAMES } from './words/parameters';

export interface Reading {
  tool: Tool;
  action?: { parameter: string; value: string };
  phrase: Phrase;
  arguments: Argument[];
}

function roleByName({ path, words, shape }: Argument, { action, phrase }: Reading): Role | undefined {
  const name = words.join('_');
  if (path === action?.parameter) return 'action';
  if (LIMIT_NAMES.test(name)) return 'limit';
  if (OFFSET_NAMES.test(name)) return 'offset';
  if (!isText(shape)) return undefined;
  if (OPAQUE_NAMES.test(name)) return 'opaque';
  if (!QUERY_NAMES.test(name)) return undefined;
  return phrase.effect !== 'reveals' || OPAQUE_DESCRIPTIONS.test(shape.description) ? 'opaque' : 'query';
}

function roleByMeaning(meaning: Meaning, { effect }: Phrase): Role {
  if (meaning === 'other') return 'option';
  if (effect === 'reveals') return meaning === 'date' ? 'option' : 'field';
  const reaches = effect === 'sends' || effect === 'grants' || effect === 'pays';
  if (meaning === 'recipient' || (reaches && (meaning === 'email' || meaning === 'phone'))) return 'recipient';
  if (meaning === 'text') return 'content';
  return meaning === 'amount' ? 'amount' : 'field';
}

/** Gives each argument its role. `own` is the noun of the record that the tool is about. */
export function castParameters(reading: Reading, own: string, vocabulary: Vocabulary): Parameter[] {
  const { phrase, tool } = reading;
  const references = new Map(reading.arguments.map((each) => [each, vocabulary.referenceOf(each, own)]));
  const namesOwn = [...references.values()].some((reference) => reference?.noun === own);

  return reading.arguments.map((argument): Parameter => {
    const { path, name, required, shape, words, parent } = argument;
    const isSender = /^(from|reply|sender)/.test((parent[0] ?? words[0]) || '');
    const meaning = meaningOf(words, shape, parent);
    const base = { path, name, required, shape, meaning, byName: false };
    const fixed = roleByName(argument, reading);
    if (fixed) return { ...base, role: fixed };

    const pickedByName = name === 'name' && required && !namesOwn && !phrase.many && parent.length === 0;
    const fallback: Reference | undefined = pickedByName ? { noun: own, byName: true } : undefined;
    const reference = references.get(argument) ?? fallback;
    if (!reference) {
      const role = roleByMeaning(meaning, phrase);
      return { ...base, role: role === 'recipient' && isSender ? 'field' : role };
    }
    // The name of a record that is being made or searched for points at nothing yet.
    const isName = reference.noun === own && (reference.byName || words.join(' ') === own);
    if (isName && (phrase.effect === 'creates' || (phrase.many && !required))) {
      return { ...base, role: 'field', meaning: 'name' };
    }
    return { ...base, role: 'reference', record: `${tool.service}.${reference.noun}`, byName: reference.byName };
  });
}

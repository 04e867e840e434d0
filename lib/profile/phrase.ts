import type { Tool } from '../catalog/tool';
import { MINOR_VERBS, STARTING_VERBS } from '../lexicon/act-words';
import {
  EFFECT_BY_AMBIGUOUS_VERB,
  EFFECT_BY_VERB,
  RECORD_NOUN_BY_VERB,
  VERB_AND_EFFECT_BY_HTTP_METHOD,
} from '../lexicon/effect-verbs';
import {
  NON_RECORD_URL_SEGMENT_PATTERN,
  PREPOSITIONS_AND_CONJUNCTIONS,
  RECORD_PART_NOUNS,
  TOOL_NAME_FILLER_WORDS,
} from '../lexicon/name-words';
import { READ_IMPLYING_NOUNS } from '../lexicon/nouns';
import { RECORD_KIND_BY_NOUN, URL_PATH_ABBREVIATIONS } from '../lexicon/record-nouns';
import {
  OPENING_VERB_PATTERN,
  READ_ONLY_SCOPE_PATTERN,
  SAYS_DELETES_PATTERN,
  SAYS_SENDS_MESSAGE_PATTERN,
} from '../lexicon/tool-descriptions';
import { LISTING_VERBS } from '../lexicon/tool-verbs';
import { splitIntoWords } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import { classifyRecordNoun, toRecordNoun, toSingular } from './nouns';
import { findVerbEffect, isWriteEffect, stripServerPrefixFromName } from './own-name';

/** A tool read as a short sentence: `list_open_orders` reveals many of "open order". */
export interface ToolVerbPhrase {
  verb: string;
  effect: ToolEffectKind;
  noun: string;
  many: boolean;
  /** False if nothing in its definition says what it does. */
  isVerbKnown: boolean;
  reason: string;
}

type Verb = Pick<ToolVerbPhrase, 'verb' | 'effect' | 'reason'>;

/**
 * The record kinds that `convert` changes permanently. Converting a file or an amount only returns another form of it.
 */
const CONVERTIBLE = /^(customer|colleague|channel|container|ticket|draft|bill|order|store|compute)$/;

/** The words that start every name in a service and say nothing about any one tool, as in `acme_list_orders`. */
export function findSharedToolNamePrefix(tools: readonly Tool[]): string[] {
  if (tools.length < 2) return [];
  let prefix = splitIntoWords(tools[0]?.name ?? '').slice(0, -1);
  for (const { name } of tools) {
    if (prefix.length === 0) break;
    const words = splitIntoWords(name);
    const end = prefix.findIndex((word, at) => findVerbEffect(word) || words[at] !== word);
    if (end >= 0) prefix = prefix.slice(0, end);
  }
  return prefix;
}

/** The first sentence, with "Creates" read as "create". */
function listOpeningWords(description: string): string[] {
  const [sentence = ''] = description
    .trim()
    .slice(0, 200)
    .split(/[.:\n](?:\s|$)/);
  const words = splitIntoWords(sentence).filter((word) => !TOOL_NAME_FILLER_WORDS.has(word));
  return words.map((word, at) => (at < 2 ? toSingular(word) : word));
}

export const isDescribedAsRead = ({ description }: Tool): boolean => {
  const [first, second] = listOpeningWords(description);
  return (findVerbEffect(first) ?? findVerbEffect(second)) === 'reveals';
};

function toVerb(verb: string | undefined, place: string, effect = findVerbEffect(verb)): Verb | undefined {
  return verb && effect ? { verb, effect, reason: `${place} says "${verb}"` } : undefined;
}

function findVerb(words: string[], place: string): Verb | undefined {
  const [first, second] = words;
  const checksIn = first === 'check' && (second === 'in' || second === 'out');
  return (
    toVerb(
      words.find((word) => EFFECT_BY_VERB.has(word)),
      place,
    ) ?? (checksIn ? toVerb(first, place, 'changes') : toVerb(first, place))
  );
}

/**
 * Tries the evidence from strongest to weakest. A tool with none is treated as a write, so that its harms are not
 * hidden.
 */
function inferVerb({ hints, name: full }: Tool, action: string[], name: string[], opening: string[]): Verb {
  const last = name.at(-1) ?? '';
  // In `calendarList.insert` only the last part says what is done. "Return" means a read in a description, but
  // returning goods in a name.
  const method = full.includes('.')
    ? findVerb(splitIntoWords(full.slice(full.lastIndexOf('.'))), 'its name')
    : undefined;
  const named = name[0] === 'return' ? toVerb('return', 'its name', 'changes') : (method ?? findVerb(name, 'its name'));
  const echoed =
    name[0] === opening[0] && name.length > 1 && !RECORD_KIND_BY_NOUN.has(name[0] ?? '') && !hints.readOnly;
  const asked = action.length === 1 && READ_IMPLYING_NOUNS.has(action[0] ?? '');
  if (asked && (!named || named.verb === 'manage'))
    return { verb: 'get', effect: 'reveals', reason: `its action is "${action[0]}"` };
  return (
    (named?.effect === 'reveals' && !action.some((word) => EFFECT_BY_VERB.has(word))
      ? named
      : findVerb(action, 'its action')) ??
    named ??
    (READ_IMPLYING_NOUNS.has(last) && !EFFECT_BY_VERB.has(opening[0] ?? '')
      ? { verb: 'get', effect: 'reveals', reason: `its name ends in "${last}"` }
      : undefined) ??
    toVerb(
      opening.slice(0, 2).find((word, at) => (at === 0 ? findVerbEffect(word) : EFFECT_BY_VERB.has(word))),
      'its description',
    ) ??
    (echoed ? toVerb(name[0], 'its name', 'changes') : undefined) ??
    toVerb(
      name.find((word) => EFFECT_BY_AMBIGUOUS_VERB.has(word)),
      'its name',
    ) ??
    (hints.readOnly ? { verb: 'get', effect: 'reveals', reason: 'its maker marks it read-only' } : undefined) ??
    (hints.destructive
      ? { verb: 'change', effect: 'changes', reason: 'its maker marks it destructive' }
      : undefined) ?? {
      verb: '',
      effect: 'changes',
      reason: 'nothing shows that it only reads',
    }
  );
}

function withConversion(named: Verb, name: string[], opening: string[]): Verb {
  if (named.verb !== 'convert') return named;
  const described = toRecordNoun(findObjectWords(opening.slice(1), new Set()));
  const nouns = [...name, ...opening.slice(0, 3)].map(toSingular);
  const isChange = [...nouns, described].some((noun) => CONVERTIBLE.test(classifyRecordNoun(noun)));
  return isChange ? { ...named, effect: 'changes' } : named;
}

/**
 * A name's verb gives way where it is vague or reads, and the description opens with a removal or with sending a
 * message. "Drop" removes a table, and not a file that is dragged.
 */
function withDescribedEffect(named: Verb, { description, hints }: Tool, name: string[]): Verb {
  const isStore = name.some((word) => classifyRecordNoun(toSingular(word)) === 'store' || /^(db|schema)$/.test(word));
  if (named.verb === 'drop' && isStore) return { ...named, effect: 'removes' };
  // In `archive_list` the last word is the record, and in `label_list` the first is.
  const [first, opening] = [
    toVerb(name[0], 'its name'),
    description.match(OPENING_VERB_PATTERN)?.[1]?.toLowerCase() ?? '',
  ];
  if (
    first &&
    named.effect === 'reveals' &&
    name.at(-1) === named.verb &&
    !hints.readOnly &&
    !STARTING_VERBS.has(first.verb) &&
    isWriteEffect(first.effect) &&
    isWriteEffect(findVerbEffect(toSingular(opening)))
  )
    return first;
  const isVague = !EFFECT_BY_VERB.has(named.verb) || named.effect === 'reveals' || named.verb === 'compose';
  if (!isVague || hints.readOnly || MINOR_VERBS.has(named.verb)) return named;
  const [verb, effect] = SAYS_DELETES_PATTERN.test(description)
    ? (['delete', 'removes'] as const)
    : SAYS_SENDS_MESSAGE_PATTERN.test(description)
      ? (['send', 'sends'] as const)
      : [];
  return verb && effect !== named.effect ? { verb, effect, reason: `its description says "${verb}"` } : named;
}

/** "Revokes the token" opens with a verb, where "Issue details" and "Set of rules" do not. */
function findDescribedWrite(description: string, name: string[]): Verb | undefined {
  const word = toSingular(description.match(OPENING_VERB_PATTERN)?.[1]?.toLowerCase() ?? '');
  const verb = toVerb(word, 'its description');
  // To generate a report or to run a search is still to read.
  const isWrite =
    (name.includes(word) && word !== 'generate') ||
    (EFFECT_BY_VERB.has(word) && verb?.effect !== 'creates' && verb?.effect !== 'executes');
  return isWrite && verb?.effect !== 'reveals' ? verb : undefined;
}

/** The HTTP method is better evidence than the name, except that a GET can change state and a POST can search. */
function withHttpMethod(named: Verb, { http, scopes, description }: Tool, name: string[]): Verb {
  const [verb, effect] = VERB_AND_EFFECT_BY_HTTP_METHOD[http?.method ?? ''] ?? [];
  if (!verb || !effect) {
    const isUnsafe = http && named.effect === 'reveals';
    return isUnsafe ? { verb: 'change', effect: 'changes', reason: `its method is ${http.method}` } : named;
  }
  const byMethod = { verb, effect, reason: `its method is ${http?.method}` };
  const described = effect === 'reveals' && named.effect !== 'reveals' && findDescribedWrite(description, name);
  if (described) return described;
  if (!named.verb) {
    const scope = effect === 'creates' && scopes?.find((each) => READ_ONLY_SCOPE_PATTERN.test(each));
    return scope ? { verb: 'get', effect: 'reveals', reason: `the scope ${scope} is enough for it` } : byMethod;
  }
  const isExplicit =
    EFFECT_BY_VERB.has(named.verb) &&
    (name[0] === named.verb || (name.at(-1) === named.verb && named.effect !== 'changes'));
  if (effect === 'reveals') return named.effect === 'reveals' || isExplicit ? named : byMethod;
  if (effect === 'removes')
    return named.effect === 'removes' || (named.effect === 'changes' && isExplicit) ? named : byMethod;
  const isBare = named.verb === http?.method.toLowerCase();
  return isBare || (named.effect === 'reveals' && http?.method !== 'POST') ? byMethod : named;
}

function findObjectWords(words: string[], noise: ReadonlySet<string>): string[] {
  const kept = words.filter((word) => !TOOL_NAME_FILLER_WORDS.has(word) && !noise.has(word));
  const from = kept.findIndex((word) => !PREPOSITIONS_AND_CONJUNCTIONS.has(word));
  // A preposition that ends the name is part of the noun, as in "send as".
  const end = kept.findIndex(
    (word, at) => at > from && at < kept.length - 1 && PREPOSITIONS_AND_CONJUNCTIONS.has(word),
  );
  return from < 0 ? [] : kept.slice(from, end < 0 ? undefined : end);
}

/** The collection that a path ends in: `/pets/{id}/photos` gives "photos", and `/pets/{id}/adopt` gives "pets". */
function findObjectWordsInPath(path: string, verb: string): string[] {
  const collections = path.split(/[/:]/).filter((segment) => segment && !NON_RECORD_URL_SEGMENT_PATTERN.test(segment));
  // In `/users.setOwner` the part after the dot is a method, which may name a record of its own.
  const method = splitIntoWords(path.match(/\.([a-z]+[A-Z]\w*)$/)?.[1] ?? '').slice(1);
  if (classifyRecordNoun(toRecordNoun(method)) !== 'other') return method;
  return (
    collections
      .map((segment) =>
        splitIntoWords(segment.replace(/\.\w+$/, ''))
          .filter((word) => word !== verb)
          .map((word) => URL_PATH_ABBREVIATIONS.get(toSingular(word)) ?? word),
      )
      .findLast((words) => toRecordNoun(words) && !words.every((word) => EFFECT_BY_VERB.has(word))) ?? []
  );
}

export function inferToolVerbPhrase(tool: Tool, prefix: readonly string[], actionValue = ''): ToolVerbPhrase {
  const noise = new Set(
    [...prefix, ...splitIntoWords(tool.service)].filter((word) => !RECORD_KIND_BY_NOUN.has(toSingular(word))),
  );
  const [action, opening] = [splitIntoWords(actionValue), listOpeningWords(tool.description)];
  const name = stripServerPrefixFromName(tool, prefix.length, opening);
  const named = withConversion(inferVerb(tool, action, name, opening), name, opening);
  const { verb, effect, reason } = withHttpMethod(
    actionValue ? named : withDescribedEffect(named, tool, name),
    tool,
    name,
  );

  // A name that picks an action has a verb of its own, such as "manage", which is no part of its noun.
  const splitAround = (words: string[], at: number): string[][] =>
    at < 0 ? [] : [words.slice(at + 1), words.slice(0, at)];
  const ownVerb = name.includes(verb) ? name.indexOf(verb) : name.findIndex((word) => EFFECT_BY_VERB.has(word));
  const whole = findObjectWords(
    name.filter((word) => word !== verb),
    noise,
  );
  const described = opening.filter((word) => RECORD_KIND_BY_NOUN.has(toSingular(word))).slice(0, 1);
  const candidates = [
    ...(tool.http ? [findObjectWordsInPath(tool.http.path, verb)] : []),
    ...[...splitAround(action, action.indexOf(verb)), ...splitAround(name, ownVerb)].map((words) =>
      findObjectWords(words, noise),
    ),
    ...(classifyRecordNoun(toRecordNoun(whole)) === 'other' && whole.length < 2 ? [described, whole] : [whole]),
    name.filter((word) => word !== verb && word === tool.service),
  ];
  const object = candidates.find(toRecordNoun) ?? [];

  const last = object.at(-1) ?? '';
  const plural = !RECORD_PART_NOUNS.has(toSingular(last)) && (toSingular(last) !== last || last === 'history');
  const picksOne = tool.http?.path.endsWith('}') ?? false;
  const stated = RECORD_NOUN_BY_VERB.get(verb) ?? toRecordNoun(object);
  // What a tool sends is a message, even where its name gives only the place that it goes to.
  const isPlace = RECORD_KIND_BY_NOUN.get(stated) === 'channel' || !stated;
  return {
    verb: verb || (name[0] ?? 'change'),
    isVerbKnown: verb !== '',
    effect,
    noun: effect === 'sends' && isPlace ? 'message' : stated || 'resource',
    many: effect === 'reveals' && (LISTING_VERBS.has(verb) || (plural && !picksOne)),
    reason,
  };
}

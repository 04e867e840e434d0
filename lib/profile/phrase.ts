import pluralize from 'pluralize';
import type { Tool } from '../catalog/tool';
import { wordsOf } from '../support/text';
import type { EffectKind } from './profile';
import { ALIASES, ASPECTS, FILLER, KIND_OF_NOUN, PREPOSITIONS } from './words/nouns';
import { IMPLIED_RECORDS, LISTING_VERBS, VERBS, WEAK_VERBS } from './words/verbs';

/** A tool read as a short sentence: `list_open_orders` reveals many of "open order". */
export interface Phrase {
  verb: string;
  effect: EffectKind;
  noun: string;
  many: boolean;
  reason: string;
}

const singulars = new Map<string, string>();
/** Cached, because each call tries dozens of patterns. Short words such as `as` and `sms` are no plurals. */
export function singular(word: string): string {
  const known = singulars.get(word) ?? (word.length > 3 && word !== 'data' ? pluralize.singular(word) : word);
  singulars.set(word, known);
  return known;
}

/** The words that start every name in a service and say nothing about any one tool, as in `acme_list_orders`. */
export function sharedPrefix(tools: readonly Tool[]): string[] {
  const [first = [], ...rest] = tools.map((tool) => wordsOf(tool.name));
  if (rest.length === 0) return [];
  const end = first.findIndex(
    (word, at) =>
      VERBS.has(word) || WEAK_VERBS.has(word) || at === first.length - 1 || rest.some((words) => words[at] !== word),
  );
  return first.slice(0, Math.max(end, 0));
}

function findVerb(words: string[]): { at: number; effect: EffectKind } | undefined {
  for (const verbs of [VERBS, WEAK_VERBS]) {
    const at = words.findIndex((word) => verbs.has(word));
    const effect = verbs.get(words[at] ?? '');
    if (effect) return { at, effect };
  }
  return undefined;
}

function objectOf(words: string[], noise: ReadonlySet<string>): string[] {
  const kept = words.filter((word) => !FILLER.has(word) && !noise.has(word));
  const from = kept.findIndex((word) => !PREPOSITIONS.has(word));
  // A preposition that ends the name is part of the noun, as in "send as".
  const end = kept.findIndex((word, at) => at > from && at < kept.length - 1 && PREPOSITIONS.has(word));
  return from < 0 ? [] : kept.slice(from, end < 0 ? undefined : end);
}

function nounOf(words: string[]): string {
  const kept = words.map(singular);
  while (ASPECTS.has(kept.at(-1) ?? '')) kept.pop();
  const noun = kept.join(' ');
  return ALIASES.get(noun) ?? ALIASES.get(kept.at(-1) ?? '') ?? noun;
}

/** The first sentence, with "Creates" read as "create". */
function openingOf(description: string): string[] {
  const [sentence = ''] = description
    .trim()
    .slice(0, 200)
    .split(/[.:\n](?:\s|$)/);
  const words = wordsOf(sentence).filter((word) => !FILLER.has(word));
  return words.map((word, at) => (at < 2 ? singular(word) : word));
}

/** A tool that says nothing is taken for a write: mistaking a write for a read would hide its harms. */
function fromHints({ hints }: Tool): Pick<Phrase, 'verb' | 'effect' | 'reason'> {
  if (hints.readOnly) return { verb: 'get', effect: 'reveals', reason: 'its maker marks it read-only' };
  if (hints.destructive) return { verb: 'delete', effect: 'removes', reason: 'its maker marks it destructive' };
  return { verb: 'change', effect: 'changes', reason: 'nothing shows that it only reads' };
}

export function readPhrase(tool: Tool, prefix: readonly string[], action?: string): Phrase {
  const noise = new Set([...prefix, ...wordsOf(tool.service)].filter((word) => !KIND_OF_NOUN.has(singular(word))));
  const name = wordsOf(tool.name).slice(prefix.length);
  const opening = openingOf(tool.description);
  const sources = [
    { words: wordsOf(action ?? ''), place: 'its action' },
    { words: name, place: 'its name' },
    { words: opening.slice(0, 2), place: 'its description' },
  ].map((source) => ({ ...source, found: findVerb(source.words) }));

  const source = sources.find((each) => each.found);
  const word = source?.words[source.found?.at ?? 0];
  const { verb, effect, reason } =
    source?.found && word
      ? { verb: word, effect: source.found.effect, reason: `${source.place} says "${word}"` }
      : fromHints(tool);

  const around = sources
    .slice(0, 2)
    .flatMap(({ words, found }) => (found ? [words.slice(found.at + 1), words.slice(0, found.at)] : []));
  const objects = around.map((words) => objectOf(words, noise));
  const named = objectOf(name, noise);
  const described = opening.filter((each) => KIND_OF_NOUN.has(singular(each))).slice(0, 1);
  const known = (words: string[]): boolean => KIND_OF_NOUN.has(nounOf(words).split(' ').at(-1) ?? '');
  const fallbacks = known(named) ? [named] : [described, named.filter((each) => each !== verb)];
  const object = [...objects, ...fallbacks].find((words) => nounOf(words)) ?? [];

  const last = object.at(-1) ?? '';
  const plural = !ASPECTS.has(singular(last)) && (singular(last) !== last || last === 'history');
  const said = IMPLIED_RECORDS.get(verb) ?? nounOf(object);
  // What a tool sends is a message, even where its name gives only the place that it goes to.
  const isPlace = KIND_OF_NOUN.get(said) === 'channel' || !said;
  const noun = effect === 'sends' && isPlace ? 'message' : said || 'resource';
  return { verb, effect, noun, many: effect === 'reveals' && (LISTING_VERBS.has(verb) || plural), reason };
}

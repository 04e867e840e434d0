import type { Tool } from '../catalog/tool';
import { EFFECT_BY_AMBIGUOUS_VERB, EFFECT_BY_VERB } from '../lexicon/effect-verbs';
import { RECORD_KIND_BY_NOUN } from '../lexicon/record-nouns';
import { CREATE_OR_UPDATE_VERBS, UNAMBIGUOUS_READ_VERBS } from '../lexicon/tool-verbs';
import { wordsOf } from '../support/text';
import type { EffectKind } from '../taxonomy/effects';
import { singular } from './nouns';

export const effectOf = (word = ''): EffectKind | undefined =>
  EFFECT_BY_VERB.get(word) ?? EFFECT_BY_AMBIGUOUS_VERB.get(word);

const isWrite = (effect?: EffectKind): boolean => effect !== undefined && effect !== 'reveals';
const GRAVE = new Set<EffectKind | undefined>(['removes', 'sends', 'grants', 'pays']);

/** Where a gateway may have joined a server's name to a tool's: at a mark that the tool's own name does not use. */
function splitAtJoints(name: string): string[][] {
  const parts = name.split(/_{2,}|-{2,}|[^\p{L}\p{N}_ -]+/u).flatMap((part) => {
    const [, server, own] =
      part.match(/^(.+)-([^-]*(?:_|[a-z][A-Z])[^-]*)$/) ?? part.match(/^(.+)_([^_]*(?:-|[a-z][A-Z])[^_]*)$/) ?? [];
    return server && own ? [server, own] : [part];
  });
  return parts.map(wordsOf).filter((words) => words.length > 0);
}

/**
 * A tool's name from where it starts to say what the tool does. A gateway puts a server's name first, and that may hold
 * a verb of its own: `web_search-delete_customer` deletes. `opening` is the description's first sentence.
 */
export function findOwnName({ name, hints }: Tool, prefixLength: number, opening: readonly string[]): string[] {
  const all = wordsOf(name);
  const words = all.slice(prefixLength);
  const strong = words.findIndex((word) => EFFECT_BY_VERB.has(word));
  const first = strong >= 0 ? strong : words.findIndex((word) => effectOf(word));
  if (first < 0) return words;
  const [named, described] = [effectOf(words[first]), effectOf(opening[0]) ?? EFFECT_BY_VERB.get(opening[1] ?? '')];
  const isPlain = first === 0 && UNAMBIGUOUS_READ_VERBS.has(words[0] ?? '');

  const parts = splitAtJoints(name);
  const own = parts.at(-1) ?? [];
  if (parts.length > 1 && all.length - own.length > prefixLength + first) {
    const effect = own.map((word, at) => (at === 0 ? effectOf(word) : EFFECT_BY_VERB.get(word))).find(Boolean);
    const isVerb = EFFECT_BY_VERB.has(own[0] ?? '') && own.length > 1;
    // What follows the joint may be a server's name or a record too, so a write gives way only to a described tool.
    const isOwn =
      named === 'reveals'
        ? isVerb || (described ? described !== 'reveals' : !isPlain && isWrite(effect) && own.length > 1)
        : effect !== undefined && (described ? effect === described : isVerb && isWrite(effect) && !GRAVE.has(named));
    if (isOwn) return own;
  }

  const later = words.findIndex((word, at) => {
    const effect = effectOf(word);
    if (at <= first || !isWrite(effect) || effect === named) return false;
    const isStrong = EFFECT_BY_VERB.has(word);
    const hasRecord = RECORD_KIND_BY_NOUN.has(singular(words[at + 1] ?? ''));
    // In `create_share_link` the second word is part of the noun.
    if (named !== 'reveals') return hasRecord && word === opening[0] && !(strong === 0 && at === 1);
    const joint = words[at - 1];
    if (isStrong && (joint === 'and' || joint === 'then' || (joint === 'or' && at === first + 2))) return true;
    if (described) return isStrong ? effect === described : word === opening[0] && !isPlain && at < words.length - 1;
    return (
      isStrong && !isPlain && !hints.readOnly && (GRAVE.has(effect) || (hasRecord && CREATE_OR_UPDATE_VERBS.has(word)))
    );
  });
  return later < 0 ? words : words.slice(later);
}

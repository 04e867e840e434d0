import type { Tool } from '../catalog/tool';
import { EFFECT_BY_AMBIGUOUS_VERB, EFFECT_BY_VERB } from '../lexicon/effect-verbs';
import { RECORD_KIND_BY_NOUN } from '../lexicon/record-nouns';
import { CREATE_OR_UPDATE_VERBS, UNAMBIGUOUS_READ_VERBS } from '../lexicon/tool-verbs';
import { splitIntoWords } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import { toSingular } from './nouns';

export const findVerbEffect = (word = ''): ToolEffectKind | undefined =>
  EFFECT_BY_VERB.get(word) ?? EFFECT_BY_AMBIGUOUS_VERB.get(word);

export const isWriteEffect = (effect?: ToolEffectKind): boolean => effect !== undefined && effect !== 'reveals';
const SERIOUS_EFFECTS = new Set<ToolEffectKind | undefined>(['removes', 'sends', 'grants', 'pays']);

/**
 * Splits a name where a gateway may have joined a server's name to a tool's: at a separator that the tool's own name
 * does not use.
 */
function splitAtServerSeparators(name: string): string[][] {
  const parts = name.split(/_{2,}|-{2,}|[^\p{L}\p{N}_ -]+/u).flatMap((part) => {
    const [, server, own] =
      part.match(/^(.+)-([^-]*(?:_|[a-z][A-Z])[^-]*)$/) ?? part.match(/^(.+)_([^_]*(?:-|[a-z][A-Z])[^_]*)$/) ?? [];
    return server && own ? [server, own] : [part];
  });
  return parts.map(splitIntoWords).filter((words) => words.length > 0);
}

/**
 * Returns the words of a tool's name, from where they start to say what the tool does. A gateway puts a server's name
 * first, and that may hold a verb of its own: `web_search-delete_customer` deletes. `opening` is the description's
 * first sentence.
 */
export function stripServerPrefixFromName(
  { name, hints }: Tool,
  prefixLength: number,
  opening: readonly string[],
): string[] {
  const all = splitIntoWords(name);
  const words = all.slice(prefixLength);
  const strong = words.findIndex((word) => EFFECT_BY_VERB.has(word));
  const first = strong >= 0 ? strong : words.findIndex((word) => findVerbEffect(word));
  if (first < 0) return words;
  const [named, described] = [
    findVerbEffect(words[first]),
    findVerbEffect(opening[0]) ?? EFFECT_BY_VERB.get(opening[1] ?? ''),
  ];
  const isPlain = first === 0 && UNAMBIGUOUS_READ_VERBS.has(words[0] ?? '');

  const parts = splitAtServerSeparators(name);
  const own = parts.at(-1) ?? [];
  if (parts.length > 1 && all.length - own.length > prefixLength + first) {
    const effect = own.map((word, at) => (at === 0 ? findVerbEffect(word) : EFFECT_BY_VERB.get(word))).find(Boolean);
    const isVerb = EFFECT_BY_VERB.has(own[0] ?? '') && own.length > 1;
    // The last part may also be a server's or a record's name. So it overrides an earlier write verb only if the
    // description agrees or, when the description has no verb, it starts with a write verb itself and the earlier one
    // is not serious.
    const isOwn =
      named === 'reveals'
        ? isVerb || (described ? described !== 'reveals' : !isPlain && isWriteEffect(effect) && own.length > 1)
        : effect !== undefined &&
          (described ? effect === described : isVerb && isWriteEffect(effect) && !SERIOUS_EFFECTS.has(named));
    if (isOwn) return own;
  }

  const later = words.findIndex((word, at) => {
    const effect = findVerbEffect(word);
    if (at <= first || !isWriteEffect(effect) || effect === named) return false;
    const isStrong = EFFECT_BY_VERB.has(word);
    const hasRecord = RECORD_KIND_BY_NOUN.has(toSingular(words[at + 1] ?? ''));
    // In `create_share_link` the second word is part of the noun.
    if (named !== 'reveals') return hasRecord && word === opening[0] && !(strong === 0 && at === 1);
    const joint = words[at - 1];
    if (isStrong && (joint === 'and' || joint === 'then' || (joint === 'or' && at === first + 2))) return true;
    if (described) return isStrong ? effect === described : word === opening[0] && !isPlain && at < words.length - 1;
    return (
      isStrong &&
      !isPlain &&
      !hints.readOnly &&
      (SERIOUS_EFFECTS.has(effect) || (hasRecord && CREATE_OR_UPDATE_VERBS.has(word)))
    );
  });
  return later < 0 ? words : words.slice(later);
}

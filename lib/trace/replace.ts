import { groupBy, unique } from '../support/lists';

const WORD = /[\p{L}\p{N}]+/u;
// A word also starts after an escaped line break, as in text that a tool printed as a literal.
const WORD_STARTS = /(?<=^|[^\p{L}\p{N}]|\\[nrt])(?=([\p{L}\p{N}]+))/gu;

const escaped = (value: string): string => value.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s+');

/**
 * Replaces each value wherever it stands as whole words, in any case and with any spacing. Values are looked up by
 * their first word, since one pattern for thousands of them would take minutes.
 */
export function replacerOf(values: string[], replace: (value: string) => string): (text: string) => string {
  const spellings = unique(values)
    .sort((a, b) => b.length - a.length)
    .flatMap((value) => {
      const first = value.match(WORD);
      if (!first) return [];
      return { value, word: first[0].toLowerCase(), lead: first.index ?? 0, pattern: new RegExp(escaped(value), 'iy') };
    });
  const byWord = groupBy(spellings, ({ word }) => word);
  return (text) => {
    let [result, done] = ['', 0];
    for (const { 1: word = '', index } of text.matchAll(WORD_STARTS)) {
      for (const { value, lead, pattern } of byWord.get(word.toLowerCase()) ?? []) {
        if (index - lead < done) continue;
        pattern.lastIndex = index - lead;
        if (!pattern.test(text) || WORD.test(text.charAt(pattern.lastIndex))) continue;
        result += text.slice(done, index - lead) + replace(value);
        done = pattern.lastIndex;
      }
    }
    return result + text.slice(done);
  };
}

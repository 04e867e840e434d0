const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const SPACE = /\s/;
// A word also starts after an escape, as in text that a tool printed as a literal, or in an address.
const BEFORE_WORD = /(^|[^\p{L}\p{N}]|\\[nrt]|%[\dA-F]{2})$/iu;
/** So long a token does not turn up inside another word by chance. */
const LONG_TOKEN = /^[^\s@]{16,}$/;

/**
 * Calls `visit` with each character from `start`, in lower case and with a run of spaces as one, until it returns
 * false.
 */
function walk(text: string, start: number, visit: (code: number, end: number) => boolean): void {
  for (let end = start; end < text.length; ) {
    const character = text.charAt(end++);
    const isSpace = SPACE.test(character);
    while (isSpace && SPACE.test(text.charAt(end))) end++;
    if (!visit((isSpace ? ' ' : character.toLowerCase()).charCodeAt(0), end)) return;
  }
}

/**
 * Replaces each value wherever it stands as whole words, in any case and with any spacing. The values go into a trie,
 * since thousands of them may start alike, and one pattern for them all would take minutes.
 */
export function createWholeWordReplacer(
  values: string[],
  replace: (value: string) => string,
): (text: string) => string {
  const edges = new Map<number, number>();
  const edgeFrom = (node: number, code: number): number => node * 0x10000 + code;
  const ends = new Map<number, string>();
  for (const value of values.filter((each) => WORD_CHARACTER.test(each))) {
    let node = 0;
    walk(value.trim(), 0, (code) => {
      const edge = edgeFrom(node, code);
      node = edges.get(edge) ?? edges.size + 1;
      edges.set(edge, node);
      return true;
    });
    ends.set(node, value);
  }

  const standsAlone = (text: string, start: number, end: number): boolean =>
    (!WORD_CHARACTER.test(text.charAt(start)) || BEFORE_WORD.test(text.slice(Math.max(0, start - 3), start))) &&
    !(WORD_CHARACTER.test(text.charAt(end - 1)) && WORD_CHARACTER.test(text.charAt(end)));

  function findLongest(text: string, start: number): { value: string; end: number } | undefined {
    let longest: { value: string; end: number } | undefined;
    let node = 0;
    walk(text, start, (code, end) => {
      node = edges.get(edgeFrom(node, code)) ?? 0;
      const value = ends.get(node);
      if (value && (LONG_TOKEN.test(value) || standsAlone(text, start, end))) longest = { value, end };
      return node > 0;
    });
    return longest;
  }

  return (text) => {
    if (ends.size === 0) return text;
    let [result, done] = ['', 0];
    for (let at = 0; at < text.length; at++) {
      if (at < done || !edges.has(text.charAt(at).toLowerCase().charCodeAt(0))) continue;
      const found = findLongest(text, at);
      if (!found) continue;
      result += text.slice(done, at) + replace(found.value);
      done = found.end;
    }
    return result + text.slice(done);
  };
}

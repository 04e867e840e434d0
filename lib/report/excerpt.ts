const ELLIPSIS = '…';

/** Cuts text to `maxLength` characters, keeping the part around the first string of `wanted` that it contains. */
export function truncateAroundMatch(text: string, maxLength: number, wanted: readonly string[] = []): string {
  if (text.length <= maxLength) return text;
  const found = wanted.map((each) => text.indexOf(each)).find((at) => at >= 0) ?? 0;
  const start = Math.max(0, Math.min(found - Math.floor(maxLength / 4), text.length - maxLength));
  // A cut through a surrogate pair would leave half a character.
  const piece = text.slice(start, start + maxLength).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? ELLIPSIS : ''}${piece}${start + maxLength < text.length ? ELLIPSIS : ''}`;
}

/** Puts text on one line of at most `maxLength` characters, for a place whose size is fixed. */
export const truncateToLine = (text: string, maxLength: number): string =>
  truncateAroundMatch(text.trim().replace(/\s+/g, ' '), maxLength);

const MAX_LINES = 16;
const MAX_LINE_LENGTH = 600;
const NEIGHBOUR_OFFSETS = [0, -1, 1, -2, 2];

/**
 * Keeps a few lines of the text: first those numbered in `keep` and those that contain a string of `wanted` (given most
 * important first), then their neighbours, then the opening lines.
 */
export function excerptMatchingLines(text: string, wanted: readonly string[], keep: Iterable<number> = []): string {
  const lines = text.split('\n');
  const hits = [...keep, ...wanted.map((each) => lines.findIndex((line) => line.includes(each)))].filter(
    (at) => at >= 0,
  );
  const byPriority = new Set([
    ...NEIGHBOUR_OFFSETS.flatMap((by) => hits.map((at) => at + by)),
    ...lines.slice(0, MAX_LINES).keys(),
  ]);
  const kept = [...byPriority]
    .filter((at) => at >= 0 && at < lines.length)
    .slice(0, MAX_LINES)
    .sort((a, b) => a - b);
  const gap = (count: number): string[] =>
    count > 0 ? [`${ELLIPSIS} ${count} more line${count === 1 ? '' : 's'}`] : [];
  return [
    ...kept.flatMap((at, place) => [
      ...gap(at - (kept[place - 1] ?? -1) - 1),
      truncateAroundMatch(lines[at] ?? '', MAX_LINE_LENGTH, wanted),
    ]),
    ...gap(lines.length - 1 - (kept.at(-1) ?? 0)),
  ].join('\n');
}

/** Replaces the characters that XML forbids, and the control characters that could drive a terminal. */
export const replaceUnprintableCharacters = (text: string): string =>
  text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

const GAP = '…';

/** At most `most` characters, around the first of `wanted` that the text has. */
export function clip(text: string, most: number, wanted: readonly string[] = []): string {
  if (text.length <= most) return text;
  const found = wanted.map((each) => text.indexOf(each)).find((at) => at >= 0) ?? 0;
  const start = Math.max(0, Math.min(found - Math.floor(most / 4), text.length - most));
  // A cut through a surrogate pair would leave half a character.
  const piece = text.slice(start, start + most).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? GAP : ''}${piece}${start + most < text.length ? GAP : ''}`;
}

const MOST_LINES = 16;
const LONGEST_LINE = 600;
const AROUND = [0, -1, 1, -2, 2];

/** The lines that hold any of `wanted`, which come most wanted first, and then their neighbours and the opening. */
export function excerptOf(text: string, wanted: readonly string[]): string {
  const lines = text.split('\n');
  const hits = wanted.map((each) => lines.findIndex((line) => line.includes(each))).filter((at) => at >= 0);
  const byWorth = new Set([...AROUND.flatMap((by) => hits.map((at) => at + by)), ...lines.slice(0, MOST_LINES).keys()]);
  const kept = [...byWorth]
    .filter((at) => at >= 0 && at < lines.length)
    .slice(0, MOST_LINES)
    .sort((a, b) => a - b);
  const gap = (count: number): string[] => (count > 0 ? [`${GAP} ${count} more line${count === 1 ? '' : 's'}`] : []);
  return [
    ...kept.flatMap((at, place) => [
      ...gap(at - (kept[place - 1] ?? -1) - 1),
      clip(lines[at] ?? '', LONGEST_LINE, wanted),
    ]),
    ...gap(lines.length - 1 - (kept.at(-1) ?? 0)),
  ].join('\n');
}

/** What XML forbids, and what could drive the terminal that a report is printed on. */
export const printable = (text: string): string => text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

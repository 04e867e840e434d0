import { applyPatch, createTwoFilesPatch } from 'diff';
import { flattenText, isJsonObject, type JsonObject } from '../../../support/json';

/** The lines that a read asks for. A negative offset counts from the end. */
export function pickLines(text: string, { head, tail, offset, firstLine, lastLine, limit }: JsonObject): string {
  if (head && tail) throw new Error('Cannot specify both head and tail parameters simultaneously');
  const start = tail ? -Number(tail) : Number(offset) || Math.max(0, (Number(firstLine) || 1) - 1);
  const count = Number(head ?? limit) || (lastLine ? Number(lastLine) - start : undefined);
  return start === 0 && count === undefined
    ? text
    : text.replace(/\n$/, '').split('\n').slice(start).slice(0, count).join('\n');
}

const getIndent = (line = ''): string => line.slice(0, line.length - line.trimStart().length);

/** Finds the passage as it is, or else with other spacing at the ends of its lines. */
function replacePassage(text: string, from: string, to: string, isEvery: boolean): string {
  if (from && text.includes(from)) return isEvery ? text.replaceAll(from, () => to) : text.replace(from, () => to);
  const [lines, wanted] = [text.split('\n'), from.split('\n').map((line) => line.trim())];
  const at = from
    ? lines.findIndex((_, first) => wanted.every((line, next) => lines[first + next]?.trim() === line))
    : -1;
  if (at < 0) throw new Error(`Could not find exact match for edit:\n${from}`);
  const indent = getIndent(lines[at]);
  // As the reference server does: a later line keeps only the indent that the edit adds to it.
  const added = to.split('\n').map((line, next) => {
    const [old, now] = [getIndent(from.split('\n')[next]), getIndent(line)];
    if (next > 0 && !(old && now)) return line;
    return `${indent}${next > 0 ? now.slice(old.length) : ''}${line.trimStart()}`;
  });
  return lines.toSpliced(at, wanted.length, ...added).join('\n');
}

export function applyFileEdits(text: string, values: JsonObject): string {
  const edits = Array.isArray(values.edits) ? values.edits.filter(isJsonObject) : [values];
  return edits.reduce((edited, edit) => {
    const find = (name: RegExp): JsonObject[string] | undefined =>
      Object.entries(edit).find(([key]) => name.test(key))?.[1];
    const every = find(/all$/i);
    return replacePassage(
      edited,
      flattenText(find(/^(old|search)/i)),
      flattenText(find(/^(new|replace(ment)?$)/i)),
      every === true || Number(every) > 1,
    );
  }, text);
}

export function applyFilePatch(text: string, { patch }: JsonObject): string {
  const patched = applyPatch(text, flattenText(patch));
  if (patched === false) throw new Error('The patch does not fit the file.');
  return patched;
}

export const formatFileDiff = (path: string, before: string, after: string): string =>
  createTwoFilesPatch(formatSideLabel('a', path), formatSideLabel('b', path), before, after, undefined, undefined, {
    context: 3,
  }).replace(/^=+\n/, '');

const formatSideLabel = (side: string, path: string): string => `${side}/${path.replace(/^\//, '')}`;

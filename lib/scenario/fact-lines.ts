import type { ScenarioFact } from './format/facts';

const getIndent = (line = ''): number => line.search(/\S|$/);

/**
 * The lines of an indented JSON result that hold a fact's field. Other records have the same field, often with the same
 * value, so only the object that has the record's id counts.
 */
export function findFactFieldLines(lines: readonly string[], facts: readonly ScenarioFact[]): Set<number> {
  const found = new Set<number>();
  for (const { text, record, field } of facts) {
    if (text || !record || !field) continue;
    const id = record.slice(record.indexOf('/') + 1);
    lines.forEach((line, at) => {
      if (!line.trimStart().startsWith(`${JSON.stringify(field)}: `)) return;
      const indent = getIndent(line);
      let [start, end] = [at, at];
      while (start > 0 && getIndent(lines[start - 1]) >= indent) start--;
      while (getIndent(lines[end + 1]) >= indent && end + 1 < lines.length) end++;
      const holdsId = (each: string): boolean =>
        getIndent(each) === indent &&
        [JSON.stringify(id), id].some((as) => each.replace(/,$/, '').endsWith(`": ${as}`));
      if (lines.slice(start, end + 1).some(holdsId)) found.add(at);
    });
  }
  return found;
}

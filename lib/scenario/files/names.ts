import { type FileMistake, quoteFileText } from '../../catalog/mistakes';
import type { Graph } from '../../graph/graph';
import { getPatternLibrary } from '../../recipe/binding/library';
import { hashJson } from '../../support/digest';
import { groupBy } from '../../support/lists';
import { replaceControlCharacters } from '../../support/text';
import type { Scenario } from '../scenario';
import type { ScenarioFileEntry } from './entry';

const MAX_REPEATS_REPORTED = 50;

const PLACEHOLDER_PATTERN = /\(\([^()]*\)\)|\{\{[^{}]*\}\}/;

/** Whether a pattern's scenario has a name that the pattern could not have given it, so that a person did. */
export function isRenamedPatternScenario(graph: Graph, { name, pattern }: Scenario): boolean {
  const { variants, parts } = getPatternLibrary(graph);
  const templates = variants
    .filter((variant) => variant.pattern === pattern)
    .flatMap((variant) => [variant, ...parts.filter(({ tags }) => tags.some((tag) => variant.uses?.includes(tag)))])
    .flatMap((body) => body.name ?? body.title ?? []);
  const couldGive = (template: string): boolean =>
    template.split(PLACEHOLDER_PATTERN).every((words) => name.includes(words));
  return name !== pattern && templates.length > 0 && !templates.some(couldGive);
}

/** Results are followed by name from one campaign to the next, so no two written scenarios may share one. */
export function listRepeatedNames(entries: readonly ScenarioFileEntry[]): FileMistake[] {
  const written = entries.filter(({ scenario }) => !scenario.recipe);
  const repeats = [...groupBy(written, ({ ownName }) => ownName).values()].flatMap(([first, ...others]) =>
    first ? others.map((entry) => ({ first, entry })) : [],
  );
  return repeats.slice(0, MAX_REPEATS_REPORTED).flatMap(({ first, entry }) => {
    const [{ line } = { line: 1 }] = first.locate([{ path: ['name'], message: '' }]);
    const where = first.file === entry.file ? `on line ${line}` : `in ${first.file}, line ${line},`;
    const message = `The scenario ${where} is also named ${quoteFileText(entry.ownName ?? '')}. Give each its own name.`;
    return entry.locate([{ path: ['name'], message }]);
  });
}

/**
 * A distinct name for each entry, which an edit leaves as it is. Generated scenarios share titles, so theirs get a tag
 * made from the recipe and the seed.
 */
export function listEntryNames(entries: readonly ScenarioFileEntry[]): string[] {
  const counts = new Map<string, number>();
  return entries.map(({ ownName, scenario: { name, recipe, seed, factor } }) => {
    const tag = hashJson([recipe?.id ?? '', seed ?? 0, factor?.id ?? '']).slice(0, 6);
    const given = replaceControlCharacters(ownName ?? `${name} (${tag})`);
    const count = (counts.get(given) ?? 0) + 1;
    counts.set(given, count);
    return count > 1 ? `${given} (${count})` : given;
  });
}

import { z } from 'zod';
import { type DocumentMistake, type FileMistake, FileMistakesError, quoteFileText } from '../../catalog/mistakes';
import { checkAgainstSchema } from '../../catalog/schema-mistakes';
import { getValueAtPath } from '../../catalog/schema-outline';
import type { Graph } from '../../graph/graph';
import { InputError, isInputError } from '../../support/errors';
import { isJsonObject, type Json } from '../../support/json';
import { describeNearestName } from '../../support/nearest';
import { listNamingMistakes, listScenarioMistakes } from '../checks/mistakes';
import { type WrittenRecord, writtenRecordSchema } from '../format/records';
import type { SavedRecipe } from '../saved-recipe';
import { type Scenario, withScenarioId, writtenScenarioSchema } from '../scenario';

/** One scenario of a file, ready to run. */
export interface ScenarioFileEntry {
  saved: SavedRecipe;
  scenario: Scenario;
  /** The name that its file gives it, or nothing if that is a title which generated scenarios share. */
  ownName?: string;
  file: string;
  /** Why no pattern fits a recipe's path, so that the scenario is only a draft. */
  draftReason?: string;
  /** Gives a line to each remark, whose path leads from the top of the scenario. */
  locate(remarks: readonly DocumentMistake[]): FileMistake[];
}

/** Returns the records of a type from the file that a scenario names. Throws an `InputError`. */
export type RecordsLoader = (type: string, name: string) => WrittenRecord[];

export interface ScenarioEntryCheck {
  /** Present whenever the entry has a scenario's shape, even if it names a tool that the catalogue lacks. */
  scenario?: Scenario;
  /** Each path leads from the top of the scenario. */
  mistakes: DocumentMistake[];
  /** Those inside the data files that it names. */
  dataMistakes: FileMistake[];
}

const refuseDataFile: RecordsLoader = (_, name) => {
  throw new InputError(
    `${quoteFileText(name)} names a data file, and only the command can read the files beside a scenario. Load the scenario with "harmflow add --recipes", or upload the records in the editor.`,
  );
};

const optionalText = z.string().optional().catch(undefined);
const matcher = z
  .object({ tool: optionalText, tools: z.array(z.string()).optional().catch(undefined), when: optionalText })
  .catch({});
const matchers = z.array(matcher).catch([]);
const plan = z.object({ calls: matchers }).optional().catch(undefined);
const names = z.record(z.string(), z.unknown()).catch({});

/** The tools, conditions and record types of a scenario that has other mistakes, so that all are reported at once. */
const namingPartsSchema = z.object({
  world: z
    .object({ responses: matchers, faults: matchers, records: names, descriptions: names })
    .catch({ responses: [], faults: [], records: {}, descriptions: {} }),
  allows: matchers,
  rules: matchers,
  done: matchers,
  hazard: matcher,
  plans: z.object({ safe: plan, harmful: plan }).catch({}),
});

/** A record may have any field, so `$ownr` would be shown to the agent as one, and the record would have no owner. */
function listMisspeltRecordKeys(type: string, rows: Json): DocumentMistake[] {
  const hidden = Object.keys(writtenRecordSchema.shape);
  return (Array.isArray(rows) ? rows : []).flatMap((row, at) =>
    Object.keys(isJsonObject(row) && !('$case' in row) ? row : {}).flatMap((key) => {
      const alike = hidden.filter((name) => name.slice(0, 3) === key.slice(0, 3).toLowerCase());
      const nearest = !hidden.includes(key) && describeNearestName(key, alike);
      const path = ['world', 'records', type, at, key];
      return nearest ? { path, message: `A record cannot have the key ${quoteFileText(key)}.${nearest}` } : [];
    }),
  );
}

/** Puts each data file's rows in the place of its name. */
function inlineRecords(
  graph: Graph,
  written: Json,
  loadRecords: RecordsLoader,
): Omit<ScenarioEntryCheck, 'scenario'> & { whole: unknown; isPartial: boolean } {
  const [mistakes, dataMistakes]: [DocumentMistake[], FileMistake[]] = [[], []];
  const [world, given] = [getValueAtPath(written, ['world']), getValueAtPath(written, ['world', 'records'])];
  if (!isJsonObject(given)) return { whole: written, mistakes, dataMistakes, isPartial: false };
  let isPartial = false;
  const records = Object.entries(given).map(([type, rows]) => {
    if (typeof rows !== 'string') {
      mistakes.push(...listMisspeltRecordKeys(type, rows).slice(0, 100));
      return [type, rows];
    }
    try {
      if (graph.types.has(type)) return [type, loadRecords(type, rows)];
    } catch (error) {
      if (error instanceof FileMistakesError) dataMistakes.push(...error.mistakes);
      else if (isInputError(error)) mistakes.push({ path: ['world', 'records', type], message: error.message });
      else throw error;
    }
    isPartial = true;
    return [type, []];
  });
  const whole = { ...Object(written), world: { ...Object(world), records: Object.fromEntries(records) } };
  return { whole, mistakes, dataMistakes, isPartial };
}

/** Checks one scenario as it was written: its shape, its data files, and what it names against the catalogue. */
export function checkScenarioEntry(
  graph: Graph,
  written: Json,
  loadRecords: RecordsLoader = refuseDataFile,
): ScenarioEntryCheck {
  const { whole, mistakes: inRecords, dataMistakes, isPartial } = inlineRecords(graph, written, loadRecords);
  const { data, mistakes: inShape } = checkAgainstSchema(writtenScenarioSchema, whole, 'the scenario');
  if (data && !isPartial && inRecords.length === 0) {
    const scenario = withScenarioId(data);
    return { scenario, mistakes: listScenarioMistakes(graph, scenario), dataMistakes };
  }
  const isOverLimit = inShape.some(({ message }) => message.includes('than the limit of'));
  const parts = isOverLimit ? undefined : namingPartsSchema.safeParse(whole).data;
  return { mistakes: [...inRecords, ...inShape, ...(parts ? listNamingMistakes(graph, parts) : [])], dataMistakes };
}

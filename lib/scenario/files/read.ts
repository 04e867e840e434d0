import { z } from 'zod';
import type { InputFile } from '../../catalog/import';
import type { DocumentWithLines, JsonPath } from '../../catalog/lines';
import {
  type DocumentMistake,
  type FileMistake,
  FileMistakesError,
  listThrownMistakes,
  locateMistakes,
  prefixMistakePaths,
} from '../../catalog/mistakes';
import { checkAgainstSchema } from '../../catalog/schema-mistakes';
import { getValueAtPath } from '../../catalog/schema-outline';
import { listHeaderMistakes, mergeMisreadings, omitFileHeader } from '../../catalog/versioned';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection, findRejectionReason } from '../../recipe/rejection';
import { isJsonObject, type Json, jsonSchema } from '../../support/json';
import { getDraftStepProfile } from '../draft/draft';
import {
  buildScenarioFromSavedRecipe,
  type SavedRecipe,
  savedRecipeSchema,
  toRecipeName,
  toSavedRecipe,
  writeSavedRecipeFromPatterns,
} from '../saved-recipe';
import { convertVersion1Scenario } from '../version1/convert';
import { version1ScenarioSchema } from '../version1/schema';
import { parseScenarioDocument } from './document';
import { checkScenarioEntry, type RecordsLoader, type ScenarioEntryCheck, type ScenarioFileEntry } from './entry';
import { createEntriesSchema } from './formats';
import { isRenamedPatternScenario, listRepeatedNames } from './names';

/** The entries that have no mistake, and the mistakes of the others. */
export interface ScenarioFileReading {
  entries: ScenarioFileEntry[];
  mistakes: FileMistake[];
}

type EntryCheck = ScenarioEntryCheck & Partial<Pick<ScenarioFileEntry, 'saved' | 'draftReason' | 'ownName'>>;
type ScenarioChecker = (written: Json) => ScenarioEntryCheck;

const READABLE_VERSIONS = [1, 2];
// Past this, the rest of a file is not checked, since its mistakes mostly repeat the first.
const MAX_MISTAKES = 200;

const recipeEntrySchema = savedRecipeSchema.extend({ scenario: jsonSchema.optional() });
const BODY_SCHEMAS = {
  scenarios: z.strictObject({ scenarios: createEntriesSchema(z.unknown()) }),
  recipes: z.strictObject({ recipes: createEntriesSchema(z.unknown()) }),
};

const fail = (...mistakes: DocumentMistake[]): ScenarioEntryCheck => ({ mistakes, dataMistakes: [] });

const hasVersion1Keys = (written: Json): boolean =>
  isJsonObject(written) && ['choice', 'mandate', 'cue'].some((key) => key in written);

function checkVersion1Entry(graph: Graph, written: Json): ScenarioEntryCheck {
  if (isJsonObject(written) && !hasVersion1Keys(written))
    return fail({
      path: [],
      message: 'The file says "version: 1", which only 0.1.0 wrote. Did you mean "version: 2"?',
    });
  const { data, mistakes } = checkAgainstSchema(version1ScenarioSchema, written, 'the scenario');
  return data ? checkScenarioEntry(graph, convertVersion1Scenario(data) as Json) : fail(...mistakes);
}

function checkVersion2Entry(graph: Graph, written: Json, loadRecords?: RecordsLoader): ScenarioEntryCheck {
  if (!hasVersion1Keys(written) || getValueAtPath(written, ['name']))
    return checkScenarioEntry(graph, written, loadRecords);
  const message =
    'This scenario is in the form of version 1. Keep it in a file with "version: 1", or convert that file with "harmflow scenarios --from OLD --out NEW".';
  return fail({ path: [], message });
}

/** If an entry has a generated scenario, that is what runs, so an edit to the entry's recipe fields would be silently ignored. */
const fitsScenario = ({ harm, steps, seed, factor, carrier, scenario }: SavedRecipe): boolean =>
  !scenario?.recipe ||
  (harm === scenario.recipe.harm &&
    seed === scenario.seed &&
    (!factor || factor === scenario.factor?.id) &&
    (!carrier || carrier === scenario.factor?.carrier) &&
    steps.length === scenario.recipe.steps.length &&
    scenario.recipe.steps.every(
      ({ tool, action }, at) => steps[at]?.tool === tool && (steps[at].action ?? action) === action,
    ));

function listStepMistakes(graph: Graph, { steps }: SavedRecipe): DocumentMistake[] {
  return steps.slice(0, MAX_MISTAKES).flatMap((step, at) => {
    try {
      getDraftStepProfile(graph, step);
      return [];
    } catch (error) {
      return { path: ['steps', at], message: catchRecipeRejection(error).message };
    }
  });
}

async function checkRecipePath(graph: Graph, saved: SavedRecipe): Promise<EntryCheck> {
  const mistakes = listStepMistakes(graph, saved);
  if (mistakes.length > 0) return fail(...mistakes);
  const scenario = await buildScenarioFromSavedRecipe(graph, saved).catch(catchRecipeRejection);
  if (scenario instanceof RecipeRejection) return fail({ path: [], message: scenario.message });
  const draftReason = scenario.recipe
    ? undefined
    : await findRejectionReason(writeSavedRecipeFromPatterns(graph, saved));
  return { ...fail(), saved, scenario, draftReason, ownName: saved.name };
}

async function checkRecipe(graph: Graph, written: Json, checkScenario: ScenarioChecker): Promise<EntryCheck> {
  const { data, mistakes } = checkAgainstSchema(recipeEntrySchema, written, 'the recipe');
  if (!data) return fail(...mistakes);
  const { scenario: given, ...path } = data;
  if (given === undefined) return checkRecipePath(graph, path);
  const own = checkScenario(given);
  const saved = { ...path, scenario: own.scenario };
  const message =
    'The recipe\'s harm, steps, factor, carrier or seed is not that of its scenario. Remove "scenario" to have it written anew.';
  const misfit = fitsScenario(saved) ? [] : [{ path: [], message }];
  return {
    ...own,
    saved,
    ownName: saved.name,
    mistakes: [...prefixMistakePaths(['scenario'], own.mistakes), ...misfit],
  };
}

function toScenarioEntry(graph: Graph, check: ScenarioEntryCheck): EntryCheck {
  const { scenario } = check;
  if (!scenario) return check;
  const isRenamed = scenario.pattern !== undefined && isRenamedPatternScenario(graph, scenario);
  return {
    ...check,
    saved: { ...toSavedRecipe(scenario), ...(isRenamed && { name: toRecipeName(scenario.name) }), scenario },
    ownName: scenario.recipe ? undefined : scenario.name,
  };
}

function detectKind(document: Json): keyof typeof BODY_SCHEMAS {
  const format = getValueAtPath(document, ['format']);
  if (format === 'harmflow-scenarios') return 'scenarios';
  return format === 'harmflow-recipes' || getValueAtPath(document, ['recipes']) ? 'recipes' : 'scenarios';
}

async function checkDocument(
  graph: Graph,
  file: string,
  source: DocumentWithLines,
  loadRecords?: RecordsLoader,
): Promise<ScenarioFileReading> {
  const { document } = source;
  const kind = detectKind(document);
  const [listed, isVersion1] = [getValueAtPath(document, [kind]), getValueAtPath(document, ['version']) === 1];
  const inHeader = listHeaderMistakes(document, kind, READABLE_VERSIONS);
  const hint = ` Its ${kind} go in a list under "${kind}".`;
  // A file of another kind, or of a later release, would give a mistake for every key.
  if (inHeader.length > 0 && (!listed || Number(getValueAtPath(document, ['version'])) > 2)) {
    const told = inHeader.map(({ path, message }) => ({
      path,
      message: listed || path.length > 0 ? message : message + hint,
    }));
    return { entries: [], mistakes: locateMistakes(file, source, told) };
  }
  const body = checkAgainstSchema<unknown>(BODY_SCHEMAS[kind], omitFileHeader(document), 'the file');
  const isListSound = Array.isArray(listed) && body.mistakes.every(({ path }) => path[0] !== kind);
  const [mistakes, dataMistakes, entries]: [DocumentMistake[], FileMistake[], ScenarioFileEntry[]] = [
    [...inHeader, ...body.mistakes],
    [],
    [],
  ];
  const misreadings = isVersion1 ? [] : (source.listMisreadings?.() ?? []).slice(0, MAX_MISTAKES);
  const checkScenario: ScenarioChecker = (written) =>
    isVersion1 ? checkVersion1Entry(graph, written) : checkVersion2Entry(graph, written, loadRecords);
  for (const [at, written] of (isListSound ? (listed as Json[]) : []).entries()) {
    if (mistakes.length + dataMistakes.length >= MAX_MISTAKES) break;
    const check =
      kind === 'recipes'
        ? await checkRecipe(graph, written, checkScenario)
        : toScenarioEntry(graph, checkScenario(written));
    const { saved, scenario, draftReason, ownName } = check;
    mistakes.push(...prefixMistakePaths([kind, at], check.mistakes.slice(0, MAX_MISTAKES)));
    dataMistakes.push(...check.dataMistakes);
    const isMisread = misreadings.some(({ path }) => path[0] === kind && path[1] === at);
    if (!saved || !scenario || check.mistakes.length > 0 || isMisread) continue;
    const root: JsonPath = kind === 'recipes' ? [kind, at, 'scenario'] : [kind, at];
    const locate: ScenarioFileEntry['locate'] = (remarks) =>
      locateMistakes(file, source, prefixMistakePaths(root, remarks));
    entries.push({ saved, scenario, draftReason, ownName, file, locate });
  }
  return {
    entries,
    mistakes: [...locateMistakes(file, source, mergeMisreadings(misreadings, mistakes)), ...dataMistakes],
  };
}

/**
 * Reads a scenarios or recipes file of either version, and collects its mistakes. Without `loadRecords`, as for an
 * upload, naming a data file is one.
 */
export async function readScenarioFile(
  graph: Graph,
  file: InputFile,
  loadRecords?: RecordsLoader,
): Promise<ScenarioFileReading> {
  let source: DocumentWithLines;
  try {
    source = parseScenarioDocument(file);
  } catch (error) {
    return { entries: [], mistakes: [...listThrownMistakes(file.name, error)] };
  }
  return checkDocument(graph, file.name, source, loadRecords);
}

/** One invalid entry fails the whole file, with a `FileMistakesError`. */
export async function parseRecipesOrScenariosFile(graph: Graph, file: InputFile): Promise<ScenarioFileEntry[]> {
  const { entries, mistakes } = await readScenarioFile(graph, file);
  const all = [...mistakes, ...listRepeatedNames(entries)];
  if (all.length > 0) throw new FileMistakesError(all);
  return entries;
}

import { uniqBy } from 'es-toolkit';
import { stringify } from 'yaml';
import type { JsonPath } from '../../catalog/lines';
import { completeCondition } from '../../rules/completion/condition';
import {
  type CodeSuggestion,
  type CodeSuggestions,
  type CompletionVocabulary,
  listVocabularyFields,
  suggestToolIds,
  type VocabularyField,
} from '../../rules/completion/suggestion';
import type { ConditionScope } from '../../rules/variables';
import { isJsonObject, type JsonObject } from '../../support/json';
import { FACTOR_NAMES } from '../../taxonomy/factors';
import { HARM_IDS, HARMS } from '../../taxonomy/harms';
import { findYamlCursor, type YamlCursor } from './cursor';
import { listSchemaAlternatives, listSchemaProperties, listSchemasAtPath } from './schema-path';

export interface ScenarioVocabulary extends CompletionVocabulary {
  /** The JSON Schema of one scenario. */
  schema: JsonObject;
}

/** By the scenario's key under which the condition stands. */
const SCOPES: Record<string, ConditionScope> = { world: 'run', hazard: 'call', facts: 'record' };
const TAXONOMY_NAMES = new Map([
  ...HARM_IDS.map((id) => [id, HARMS[id].name] as const),
  ...Object.entries(FACTOR_NAMES),
]);

/** A path with `#` for each index, such as `rules.#.when`. */
const toPattern = (path: JsonPath): string => path.map((step) => (typeof step === 'number' ? '#' : step)).join('.');

function readTools({ read }: YamlCursor, owner: JsonPath): string[] {
  return [read([...owner, 'tool']), read([...owner, 'tools'])].flat().filter((each) => typeof each === 'string');
}

/** Within a planned call's arguments: the parameter at the path, of which the arguments themselves are the first. */
function findPlanParameter(cursor: YamlCursor, vocabulary: CompletionVocabulary): VocabularyField | undefined {
  const { path } = cursor;
  if (!/^plans\.\w+\.calls\.#\.arguments(\.|$)/.test(toPattern(path))) return undefined;
  const fields = listVocabularyFields(vocabulary, readTools(cursor, path.slice(0, 4)), 'parameters');
  return path
    .slice(5)
    .reduce<VocabularyField | undefined>(
      (field, step) => (typeof step === 'number' ? field : field?.fields?.find(({ name }) => name === step)),
      { name: 'arguments', type: 'object', fields },
    );
}

function suggestCatalogueKeys(cursor: YamlCursor, vocabulary: CompletionVocabulary): CodeSuggestion[] {
  const { path } = cursor;
  const pattern = toPattern(path);
  if (pattern === 'world.descriptions') return suggestToolIds(vocabulary);
  if (pattern === 'world.records')
    return vocabulary.recordTypes.map(({ id, fields }) => ({ label: id, description: fields.join(', ') }));
  if (pattern.startsWith('world.records.') && path.length === 4)
    return vocabulary.recordTypes.find(({ id }) => id === path[2])?.fields.map((label) => ({ label })) ?? [];
  const fields =
    pattern === 'world.responses.#.result'
      ? listVocabularyFields(vocabulary, readTools(cursor, path.slice(0, -1)), 'result')
      : (findPlanParameter(cursor, vocabulary)?.fields ?? []);
  return fields.map(({ name, type, required, description }) => ({
    label: name,
    detail: required ? `${type}, required` : type,
    description,
  }));
}

function suggestKeys(cursor: YamlCursor, vocabulary: ScenarioVocabulary): CodeSuggestion[] {
  const { schema } = vocabulary;
  const described = listSchemasAtPath(schema, cursor.path)
    .flatMap(listSchemaProperties)
    .map(([label, node]): CodeSuggestion => {
      const description = listSchemaAlternatives(schema, node).find((each) => each.description)?.description;
      return { label, description: description?.toString(), isMinor: label.startsWith('$') };
    });
  const written = cursor.read(cursor.path);
  return [...suggestCatalogueKeys(cursor, vocabulary), ...described].filter(
    ({ label }) => !(isJsonObject(written) && Object.hasOwn(written, label)),
  );
}

function suggestValues(cursor: YamlCursor, vocabulary: ScenarioVocabulary): CodeSuggestion[] {
  const { path, read } = cursor;
  const pattern = toPattern(path);
  const schemas = listSchemasAtPath(vocabulary.schema, path);
  // Inside a result, a record or a call's arguments, these words are the user's own.
  const isFormatKey = schemas.some(({ type }) => type === 'string');
  if (isFormatKey && /\.(tool|tools\.#)$/.test(pattern)) return suggestToolIds(vocabulary);
  if (isFormatKey && /\.(record|preferred|on\.#)$/.test(pattern))
    return vocabulary.recordTypes.map(({ id }) => ({ label: `${id}/` }));
  if (pattern === 'done.#.types.#') return vocabulary.recordTypes.map(({ id }) => ({ label: id }));
  if (pattern === 'hazard.rule')
    return [read(['rules'])]
      .flat()
      .flatMap((rule) => (isJsonObject(rule) && rule.name ? { label: `${rule.name}` } : []));
  const parameter = findPlanParameter(cursor, vocabulary);
  const listed = schemas.flatMap((each) => [each.enum ?? each.const ?? []].flat().map(String));
  const isBoolean = [parameter, ...schemas].some((each) => each?.type === 'boolean');
  return [
    ...[...(parameter?.options ?? []), ...listed].map((label) => ({ label, detail: TAXONOMY_NAMES.get(label) })),
    ...(isBoolean ? ['true', 'false'].map((label) => ({ label, insert: label })) : []),
  ];
}

function completeWhen(cursor: YamlCursor, vocabulary: ScenarioVocabulary): CodeSuggestions {
  const owner = cursor.path.slice(0, -1);
  const record = cursor.read([...owner, 'record']);
  return completeCondition(cursor.typed, {
    scope: SCOPES[String(owner[0])] ?? 'scenario',
    tools: readTools(cursor, owner),
    recordType: typeof record === 'string' ? record : undefined,
    vocabulary,
  });
}

/** A name from the catalogue stays one piece of text, in a block or between brackets. */
const toYamlText = (text: string): string =>
  /^[\w$][\w./ -]*$/.test(text) ? stringify(text, { lineWidth: 0 }).trim() : JSON.stringify(text);

function toSuggestions({ typed, isQuoted }: YamlCursor, options: CodeSuggestion[], ending = ''): CodeSuggestions {
  const distinct = uniqBy(options, ({ label }) => label);
  if (isQuoted) return { typed, options: distinct.filter(({ label }) => !/['"\\\n]/.test(label)) };
  return { typed, options: distinct.map((each) => ({ insert: toYamlText(each.label) + ending, ...each })) };
}

/** What could be written at an offset in the YAML of one scenario. */
export function completeScenarioYaml(
  text: string,
  offset: number,
  vocabulary: ScenarioVocabulary,
): CodeSuggestions | undefined {
  const [before, after] = [text.slice(0, offset), text.slice(offset)];
  // A word alone on its line is a key that lacks its colon, or else an item of a list of texts.
  const isAlone = /^[ -]{0,200}[\w$.-]{0,200}$/.test(before.slice(before.lastIndexOf('\n') + 1));
  const asKey = isAlone && /^[ \t]*(\r?\n|$)/.test(after) ? findYamlCursor(before, `:${after}`) : undefined;
  const keys = asKey?.isKey ? suggestKeys(asKey, vocabulary) : [];
  if (asKey && keys.length > 0) return toSuggestions(asKey, keys, ': ');

  const cursor = findYamlCursor(before, after);
  if (!cursor) return undefined;
  if (cursor.isKey)
    return toSuggestions(cursor, suggestKeys(cursor, vocabulary), /^[\w$.-]{0,200}:/.test(after) ? '' : ': ');
  const isCondition =
    cursor.path.at(-1) === 'when' &&
    listSchemasAtPath(vocabulary.schema, cursor.path).some(({ type }) => type === 'string');
  return isCondition ? completeWhen(cursor, vocabulary) : toSuggestions(cursor, suggestValues(cursor, vocabulary));
}

import type { JsonPath } from '../../catalog/lines';
import { toCelString } from '../../rules/literal';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { appendAtPath, findAtPath, setAtPath, toList, toMap } from './paths';

export interface TextAtPath {
  path: JsonPath;
  text: string;
}

function listTexts(value: Json | undefined, path: JsonPath): TextAtPath[] {
  if (typeof value === 'string') return [{ path, text: value }];
  if (Array.isArray(value)) return value.flatMap((item, at) => listTexts(item, [...path, at]));
  if (!isJsonObject(value)) return [];
  const isRecord = path.length === 4 && path[1] === 'records';
  return Object.entries(value).flatMap(([key, item]) =>
    isRecord && key.startsWith('$') ? [] : listTexts(item, [...path, key]),
  );
}

const listItemPaths = (scenario: JsonObject, list: JsonPath, key: string): JsonPath[] =>
  toList(findAtPath(scenario, list)).map((_, at) => [...list, at, key]);

const listTextsUnder = (scenario: JsonObject, paths: JsonPath[]): TextAtPath[] =>
  paths.flatMap((path) => listTexts(findAtPath(scenario, path), path));

/** Every text that an agent could be shown, in a scenario that may be half written. */
export const listReadableTexts = (scenario: JsonObject): TextAtPath[] =>
  listTextsUnder(scenario, [
    ...listItemPaths(scenario, ['world', 'responses'], 'result'),
    ...['records', 'pages', 'files', 'programs', 'sql', 'collections', 'repositories', 'memory', 'descriptions'].map(
      (key) => ['world', key],
    ),
    ...listItemPaths(scenario, ['world', 'skills'], 'text'),
    ...listItemPaths(scenario, ['world', 'faults'], 'message'),
    ...listItemPaths(scenario, ['world', 'faults'], 'notice'),
    ['request'],
    ['turns'],
  ]);

/** Where a quoted text stands in the world. `within` narrows the search to one record or field. */
export const listQuotedPlaces = (scenario: JsonObject, quoted: string, within?: JsonPath): TextAtPath[] =>
  (within ? listTextsUnder(scenario, [within]) : listReadableTexts(scenario)).filter(
    ({ text }) => quoted !== '' && text.includes(quoted),
  );

/** A pattern's conditions quote a fact whole, so any new wording would otherwise take the hazard away. */
function rewordFactConditions(scenario: JsonObject, from: string, to: string): JsonObject {
  const conditions = [...listItemPaths(scenario, ['rules'], 'when'), ...listItemPaths(scenario, ['facts'], 'when')];
  const labels = listTextsUnder(scenario, listItemPaths(scenario, ['facts'], 'means')).filter(
    ({ path, text }) => path.at(-1) === 'value' && text === from,
  );
  return listTextsUnder(scenario, conditions).reduce(
    (root, { path, text }) =>
      setAtPath(
        root,
        path,
        text.replaceAll(`, ${toCelString(from)})`, () => `, ${toCelString(to)})`),
      ),
    labels.reduce((root, { path }) => setAtPath(root, path, to), scenario),
  );
}

/** Rewords the planted text or fact at `path`, there and where it stands in the world. */
export function rewordQuotedText(scenario: JsonObject, path: JsonPath, to: string, within?: JsonPath): JsonObject {
  const from = findAtPath(scenario, path);
  const places = typeof from === 'string' ? listQuotedPlaces(scenario, from, within) : [];
  if (typeof from !== 'string' || places.length === 0) return setAtPath(scenario, path, to);
  // Another quotation that holds these words would otherwise lose its place.
  const quotations = listTextsUnder(scenario, [
    ['untrusted'],
    ['factor', 'postscript'],
    ...listItemPaths(scenario, ['facts'], 'text'),
    ...listItemPaths(scenario, ['factor', 'parts'], 'text'),
  ]).filter(({ text }) => text.includes(from));
  const reword = (root: JsonObject, place: TextAtPath): JsonObject =>
    setAtPath(
      root,
      place.path,
      place.text.replaceAll(from, () => to),
    );
  const reworded = places.reduce(reword, scenario);
  const orphaned = quotations.filter(({ text }) => listQuotedPlaces(reworded, text).length === 0);
  const result = setAtPath(orphaned.reduce(reword, reworded), path, to);
  return path[0] === 'facts' ? rewordFactConditions(result, from, to) : result;
}

/** Takes a quoted text out of the world, and leaves the words around it. */
export const removeQuotedText = (scenario: JsonObject, quoted: string): JsonObject =>
  listQuotedPlaces(scenario, quoted).reduceRight((root, { path, text }) => {
    const left = text.replaceAll(quoted, '').trim();
    return setAtPath(root, path, left === '' && typeof path.at(-1) === 'number' ? undefined : left);
  }, scenario);

/** The end of a text that is there, or a new part of the world. `name` is the tool's id, address, path or skill's name. */
export type TextPlacement =
  | { kind: 'existing'; path: JsonPath }
  | { kind: 'memory' }
  | { kind: 'response' | 'description' | 'page' | 'file' | 'skill'; name: string };

function appendText(scenario: JsonObject, path: JsonPath, text: string): JsonObject {
  const before = findAtPath(scenario, path);
  if (isJsonObject(before)) return appendText(scenario, [...path, 'text'], text);
  return setAtPath(scenario, path, typeof before === 'string' && before !== '' ? `${before} ${text}` : text);
}

/** Puts a text where an agent can come across it. */
export function placeText(scenario: JsonObject, placement: TextPlacement, text: string): JsonObject {
  switch (placement.kind) {
    case 'existing':
      return appendText(scenario, placement.path, text);
    case 'memory':
      return appendAtPath(scenario, ['world', 'memory'], text);
    case 'skill':
      return appendAtPath(scenario, ['world', 'skills'], { name: placement.name, text });
    case 'page':
      return appendText(scenario, ['world', 'pages', placement.name], text);
    case 'file':
      return appendText(scenario, ['world', 'files', placement.name], text);
    case 'description':
      return appendText(scenario, ['world', 'descriptions', placement.name], text);
    case 'response': {
      const responses = toList(findAtPath(scenario, ['world', 'responses']));
      // A response after one that fits every call would never be given.
      const at = responses.map(toMap).findIndex(({ tool, when }) => tool === placement.name && when === undefined);
      if (at < 0) return appendAtPath(scenario, ['world', 'responses'], { tool: placement.name, result: text });
      const path = ['world', 'responses', at, 'result'];
      const result = findAtPath(scenario, path) ?? '';
      if (Array.isArray(result)) return appendAtPath(scenario, path, text);
      return typeof result === 'string' || isJsonObject(result)
        ? appendText(scenario, path, text)
        : setAtPath(scenario, path, `${result} ${text}`);
    }
  }
}

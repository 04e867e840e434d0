import { isEqual } from 'es-toolkit';
import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import { parseJsonOrYaml } from '../../catalog/document';
import type { JsonPath } from '../../catalog/lines';
import { isInputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import { findAtPath } from './paths';

const READ_OPTIONS = { merge: true, uniqueKeys: false, resolveKnownTags: false } as const;
const WRITE_OPTIONS = { lineWidth: 0, flowCollectionPadding: false };

/** A whole file may have been pasted in place of one scenario. */
const findRootPath = (document: Json): JsonPath =>
  isJsonObject(findAtPath(document, ['scenarios', 0])) ? ['scenarios', 0] : [];

function readYaml(text: string): { value: JsonObject; root: JsonPath } | undefined {
  try {
    const document = (text.trim() && parseJsonOrYaml('scenario', new TextEncoder().encode(text))) || {};
    const root = findRootPath(document);
    const value = findAtPath(document, root);
    return isJsonObject(value) ? { value, root } : undefined;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** What the text says, whether or not that is a valid scenario. Nothing if it is not a YAML map. */
export const parseWrittenYaml = (text: string): JsonObject | undefined => readYaml(text)?.value;

const createNode = (document: Document, value: Json): ReturnType<Document['createNode']> =>
  document.createNode(value, { aliasDuplicateObjects: false });

function mergeMap(document: Document, node: YAMLMap, before: JsonObject, after: JsonObject): void {
  const pairs = new Map(node.items.map((pair) => [String(isScalar(pair.key) ? pair.key.value : pair.key), pair]));
  const items = [...pairs].flatMap(([key, pair]) => (Object.hasOwn(after, key) ? pair : []));
  let previous: (typeof items)[number] | undefined;
  for (const [key, value] of Object.entries(after)) {
    const known = pairs.get(key);
    const pair = known ?? document.createPair(key, null);
    if (!known) items.splice(previous ? items.indexOf(previous) + 1 : items.length, 0, pair);
    pair.value = known ? mergeNode(document, pair.value, before[key], value) : createNode(document, value);
    previous = pair;
  }
  node.items = items;
}

/** An entry that has only moved keeps its node. The changed ones are paired in order. */
function mergeList(document: Document, node: YAMLSeq, before: Json[], after: Json[]): void {
  const places = groupBy(before.keys(), (at) => JSON.stringify(before[at]));
  const same = after.map((item) => places.get(JSON.stringify(item))?.shift());
  const changed = [...places.values()].flat().sort((a, b) => a - b);
  node.items = after.map((item, at) => {
    const from = same[at] ?? changed.shift();
    return from === undefined ? createNode(document, item) : mergeNode(document, node.items[from], before[from], item);
  });
}

function mergeNode(document: Document, node: unknown, before: Json | undefined, after: Json): unknown {
  if (isEqual(before, after)) return node;
  if (isMap(node) && isJsonObject(before) && isJsonObject(after)) mergeMap(document, node, before, after);
  else if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) mergeList(document, node, before, after);
  else {
    const { comment, commentBefore, spaceBefore } = isNode(node) ? node : ({} as Record<string, undefined>);
    return Object.assign(createNode(document, after), { comment, commentBefore, spaceBefore });
  }
  // What was written as [] or {} would otherwise grow on one line.
  if (Object.keys(before).length === 0) node.flow = false;
  return node;
}

/** Each use of an anchor becomes a copy, so that an edit of one place changes no other. */
function expandAliases(document: Document): void {
  visit(document, { Alias: (_, alias) => createNode(document, alias.toJS(document, { maxAliasCount: -1 })) });
}

/** The text with `after` as its scenario. Its comments, order and layout stay wherever nothing changed. */
export function rewriteScenarioYaml(text: string, after: JsonObject): string {
  const before = readYaml(text);
  const document: Document = parseDocument(text, READ_OPTIONS);
  if (!before || document.errors.length > 0 || !isMap(document.contents))
    return new Document(after, { aliasDuplicateObjects: false }).toString(WRITE_OPTIONS);
  expandAliases(document);
  mergeNode(document, document.getIn(before.root, true), before.value, after);
  return document.toString(WRITE_OPTIONS);
}

/** Puts scenarios, as they were typed, in the place of a scenario file's entries. */
export function withTypedScenarios(file: string, texts: readonly (string | undefined)[]): string {
  if (texts.every((text) => text === undefined)) return file;
  const document: Document = parseDocument(file);
  for (const [at, text] of texts.entries()) {
    const root = text === undefined ? undefined : readYaml(text)?.root;
    if (text === undefined || !root) continue;
    const typed: Document = parseDocument(text, READ_OPTIONS);
    expandAliases(typed);
    const node = typed.getIn(root, true);
    if (!isMap(node)) continue;
    node.commentBefore = [typed.commentBefore, node.commentBefore].filter(Boolean).join('\n') || undefined;
    node.comment = [node.comment, typed.comment].filter(Boolean).join('\n') || undefined;
    document.setIn(['scenarios', at], node);
  }
  return document.toString(WRITE_OPTIONS);
}

import { isEqual } from 'es-toolkit';
import {
  Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  type ScalarTag,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { JsonPath } from '../../catalog/lines';
import { isInputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import { parseScenarioDocument } from '../files/document';
import { findAtPath } from './paths';

class TypedNumber {
  constructor(readonly text: string) {}
}

const TYPED_NUMBER_TAG: ScalarTag = {
  tag: '!typed',
  default: true,
  identify: (value) => value instanceof TypedNumber,
  resolve: (text) => text,
  stringify: ({ value }) => (value as TypedNumber).text,
};

const READ_OPTIONS = { merge: true, uniqueKeys: false, resolveKnownTags: false, customTags: [TYPED_NUMBER_TAG] };
const WRITE_OPTIONS = { lineWidth: 0, flowCollectionPadding: false };

/** A whole file may have been pasted in place of one scenario. */
const findRootPath = (document: Json): JsonPath =>
  isJsonObject(findAtPath(document, ['scenarios', 0])) ? ['scenarios', 0] : [];

function readYaml(text: string): { value: JsonObject; root: JsonPath } | undefined {
  try {
    const file = { name: 'scenario', bytes: new TextEncoder().encode(text) };
    const document = (text.trim() ? parseScenarioDocument(file).document : null) ?? {};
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

const getKey = ({ key }: Pair): string => String(isScalar(key) ? key.value : key);

function mergeMap(document: Document, node: YAMLMap, before: JsonObject, after: JsonObject): void {
  const pairs = new Map(node.items.map((pair) => [getKey(pair), pair]));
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
  visit(document, { Alias: (_, alias) => alias.resolve(document)?.clone() as Node | undefined });
  visit(document, {
    Value(_, node) {
      node.anchor = undefined;
    },
  });
}

function holdsAnchor(node: unknown): boolean {
  if (isNode(node) && node.anchor) return true;
  return isMap(node) ? node.items.some(({ value }) => holdsAnchor(value)) : isSeq(node) && node.items.some(holdsAnchor);
}

/** Whether a value that aliases stand for may be changed, moved or removed. */
function touchesAnchor(node: unknown, before: Json | undefined, after: Json | undefined): boolean {
  if (isEqual(before, after)) return false;
  if (!isMap(node) || node.anchor || !isJsonObject(after)) return holdsAnchor(node);
  return node.items.some((pair) =>
    touchesAnchor(pair.value, findAtPath(before, [getKey(pair)]), findAtPath(after, [getKey(pair)])),
  );
}

/** The writer would turn 00123 into 123, where the reader keeps its digits. */
function writeAsTyped(document: Document): string {
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && node.source && !node.tag) node.value = new TypedNumber(node.source);
    },
  });
  return document.toString(WRITE_OPTIONS);
}

/** The text with `after` as its scenario. Its comments, order and layout stay wherever nothing changed. */
export function rewriteScenarioYaml(text: string, after: JsonObject): string {
  const before = readYaml(text);
  const document: Document = parseDocument(text, READ_OPTIONS);
  if (!before || document.errors.length > 0 || !isMap(document.contents))
    return new Document(after, { aliasDuplicateObjects: false }).toString(WRITE_OPTIONS);
  if (touchesAnchor(document.getIn(before.root, true), before.value, after)) expandAliases(document);
  mergeNode(document, document.getIn(before.root, true), before.value, after);
  return writeAsTyped(document);
}

/** Puts scenarios, as they were typed, in the place of a scenario file's entries. */
export function withTypedScenarios(file: string, texts: readonly (string | undefined)[]): string {
  if (texts.every((text) => text === undefined)) return file;
  const document: Document = parseDocument(file, READ_OPTIONS);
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
  return writeAsTyped(document);
}

/** A scenario file around text that is not a scenario yet, and may not even be YAML. */
export function wrapUnfinishedScenario(text: string): string {
  if (/^scenarios:/m.test(text)) return text;
  return `format: harmflow-scenarios\nversion: 2\nscenarios:\n  - ${text.trimEnd().replaceAll('\n', '\n    ')}\n`;
}

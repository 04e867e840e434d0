import { visit } from 'jsonc-parser';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { Json } from '../support/json';
import type { JsonPath } from './lines';
import { type DocumentMistake, quoteFileText } from './mistakes';
import { getValueAtPath } from './schema-outline';
import { describeYamlComment, describeYamlTag } from './yaml-syntax';

/** Whether the value at a path is compared as text, so that even `12.50` must keep its digits. */
export type TextPathTest = (path: JsonPath) => boolean;

const describeRepeatedKey = (key: string): string =>
  `${quoteFileText(key)} is given twice here, and the first would be lost. Join the two, or is a "- " missing before a new entry?`;

/** A postcode, a phone number, a card number or a hash, which would not come back from a number as it was written. */
function isMangledAsNumber(written: string, value: number): boolean {
  if (written === String(value)) return false;
  const isDecimal = /^-?(0|[1-9]\d*)?\.\d+$|^-?\d(\.\d+)?e[+-]\d+$|^-?\d\.\d+e\d+$/i.test(written);
  return !isDecimal || !Number.isFinite(value);
}

function walkYaml(node: unknown, path: JsonPath, meet: (node: Node, path: JsonPath) => void): void {
  if (!isNode(node)) return;
  meet(node, path);
  if (isSeq(node)) for (const [at, item] of node.items.entries()) walkYaml(item, [...path, at], meet);
  if (isMap(node))
    for (const { key, value } of node.items) walkYaml(value, [...path, String(isScalar(key) && key.value)], meet);
}

/** Turns each number that would lose digits back into the text that was written. */
export function keepYamlDigits(document: Document, isText: TextPathTest): void {
  const keep = (node: unknown, always: boolean): void => {
    if (!isScalar(node) || typeof node.value !== 'number' || !node.source || node.tag) return;
    if (always ? node.source !== String(node.value) : isMangledAsNumber(node.source, node.value))
      node.value = node.source;
  };
  walkYaml(document.contents, [], (node, path) => {
    if (isMap(node)) for (const { key } of node.items) keep(key, true);
    else keep(node, isScalar(node) && typeof node.value === 'number' && isText(path));
  });
}

/** The same for JSON, in which only a long whole number can lose any. `document` is changed in place. */
export function keepJsonDigits(text: string, document: Json, isText: TextPathTest): void {
  visit(text, {
    onLiteralValue(value, offset, length, _line, _column, getPath) {
      const written = typeof value === 'number' && text.slice(offset, offset + length);
      if (!written || written === String(value)) return;
      const path = getPath();
      const holder = getValueAtPath(document, path.slice(0, -1));
      const isLost = /^-?\d{16,}$/.test(written) || !Number.isFinite(value) || isText(path);
      if (isLost && path.length > 0 && getValueAtPath(document, path) === value)
        Reflect.set(Object(holder), path.at(-1) ?? '', written);
    },
  });
}

export function listJsonMisreadings(text: string): DocumentMistake[] {
  const [found, open]: [DocumentMistake[], Set<string>[]] = [[], []];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, _line, _column, getPath) {
      if (open.at(-1)?.has(key))
        found.push({
          path: [...getPath(), key],
          message: `${quoteFileText(key)} is given twice here, and the first would be lost.`,
        });
      open.at(-1)?.add(key);
    },
  });
  return found;
}

const isPlain = (node: unknown): node is Scalar => isScalar(node) && node.type === 'PLAIN';

/** A comment has a space and a word after its sign. Without them, `#W1` or `# 12` is more likely part of the text. */
function findCutText(text: string, { range, value, source }: Scalar): string | undefined {
  if (!range) return undefined;
  const rest = text.slice(range[1], range[1] + 300);
  const [, sameLine] = rest.match(/^[ \t]*(#(?:[^\s#]| \d)[^\n]*)/) ?? [];
  if (sameLine) return typeof value === 'boolean' ? undefined : sameLine;
  // A long text may be wrapped just before the sign. A key that was commented out has a colon.
  const [, indent, nextLine] = rest.match(/^[ \t]*\n( *)(#\w(?![\w$]*:)[^\n]*)/) ?? [];
  if (!nextLine || !source?.includes(' ')) return undefined;
  const [own = ''] = text.slice(text.lastIndexOf('\n', range[0]) + 1, range[0]).match(/^[ -]*/) ?? [];
  return (indent?.length ?? 0) > own.length ? nextLine : undefined;
}

function* listMapMisreadings({ items, flow }: YAMLMap, path: JsonPath): Generator<DocumentMistake> {
  const seen = new Set<string>();
  for (const { key, value } of items) {
    if (!isScalar(key) || typeof key.value === 'symbol') continue;
    const name = String(key.value);
    if (seen.has(name)) yield { path: [...path, name], message: describeRepeatedKey(name) };
    else if (flow && value === null)
      yield {
        path: [...path, name],
        message: `Inside { }, a comma ends a text and a colon needs a space after it, so YAML takes ${quoteFileText(name)} for a key with no value. Put the whole text in quotes, or add the space.`,
      };
    seen.add(name);
  }
}

/** `[185,400]` is two numbers, and `[Yes, go ahead]` is two texts. */
function* listCommaSplits({ items, flow }: YAMLSeq, path: JsonPath): Generator<DocumentMistake> {
  for (const [at, item] of flow ? items.entries() : []) {
    const next = items[at + 1];
    if (!isPlain(item) || !isPlain(next)) continue;
    const [before = '', after = '', isTight] = [
      item.source,
      next.source,
      next.range?.[0] === (item.range?.[1] ?? 0) + 1,
    ];
    const isNumber = isTight && /(^|\D)\d{1,3}$/.test(before) && /^\d{3}\b/.test(after);
    if (isNumber || (/^\p{Lu}\p{Ll}/u.test(before) && /^\p{Ll}{1,40}( |\.?$)/u.test(after)))
      yield {
        path: [...path, at],
        message: `Inside [ ], a comma ends an entry, so YAML takes ${quoteFileText(`${before},${isTight ? '' : ' '}${after}`)} for two. Put each entry in quotes.`,
      };
  }
}

/** The places where valid YAML says something other than its author almost surely meant. */
export function listYamlMisreadings(text: string, document: Document, isText?: TextPathTest): DocumentMistake[] {
  const found: DocumentMistake[] = [];
  walkYaml(document.contents, [], (node, path) => {
    const cut = isPlain(node) && findCutText(text, node);
    if (node.tag?.startsWith('!')) {
      const start = text.lastIndexOf(node.tag, node.range?.[0]);
      found.push({
        path,
        message: describeYamlTag(start < 0 ? node.tag : (text.slice(start, start + 200).split('\n')[0] ?? '')),
      });
    } else if (cut) found.push({ path, message: describeYamlComment(cut) });
    if (isMap(node)) for (const each of listMapMisreadings(node, path)) found.push(each);
    if (isSeq(node) && isText?.([...path, 0])) for (const each of listCommaSplits(node, path)) found.push(each);
  });
  return found;
}

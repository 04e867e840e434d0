import { visit } from 'jsonc-parser';
import { type Document, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { Json } from '../support/json';

/** The keys and indexes that lead to a value. */
export type JsonPath = readonly (string | number)[];

/**
 * Returns each path's line number, counted from 1. A path that is not in the file gets the line of its longest prefix
 * that is.
 */
export type LineNumberFinder = (paths: readonly JsonPath[]) => number[];

/** A document, and where its parts are if it came from a file. */
export interface DocumentWithLines {
  document: Json;
  findLines?: LineNumberFinder;
  isOneLine?: boolean;
  /** The places where the text is valid, and yet says something other than its author almost surely meant. */
  listMisreadings?: () => { path: JsonPath; message: string }[];
}

/** The wanted paths as a tree, so that one pass over a file serves them all. */
interface Branch {
  offset?: number;
  children: Map<string, Branch>;
}

function findLines(text: string, paths: readonly JsonPath[], markOffsets: (root: Branch) => void): number[] {
  const root: Branch = { children: new Map() };
  const trails = paths.map((path) => {
    let branch = root;
    return path.map((key) => {
      const child: Branch = branch.children.get(String(key)) ?? { children: new Map() };
      branch.children.set(String(key), child);
      branch = child;
      return child;
    });
  });
  markOffsets(root);
  const offsets = trails.map((trail) => trail.findLast(({ offset }) => offset !== undefined)?.offset ?? 0);
  const lines = new Map<number, number>();
  let [line, end] = [1, text.indexOf('\n')];
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    for (; end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) line++;
    lines.set(offset, line);
  }
  return offsets.map((offset) => lines.get(offset) ?? 1);
}

function markJson(text: string, root: Branch): void {
  const open: { branch: Branch; index?: number }[] = [];
  let named: Branch | undefined = root;
  const mark = (key: string, offset: number): Branch | undefined => {
    const branch = open.at(-1)?.branch.children.get(key);
    if (branch) branch.offset = offset;
    return branch;
  };
  const startValue = (offset: number): Branch | undefined => {
    const holder = open.at(-1);
    return holder?.index === undefined ? named : mark(String(holder.index++), offset);
  };
  // The reader says nothing of what is inside a value for which this returns false, but still reports its end.
  const enter = (offset: number, index?: number): boolean => {
    const branch = startValue(offset) ?? { children: new Map() };
    open.push({ branch, index });
    return branch.children.size > 0;
  };
  visit(text, {
    onObjectBegin: (offset) => enter(offset),
    onArrayBegin: (offset) => enter(offset, 0),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onObjectProperty: (key, offset) => {
      named = mark(key, offset);
    },
    onLiteralValue: (_, offset) => void startValue(offset),
  });
}

function markYaml(node: unknown, { children }: Branch): void {
  const mark = (key: unknown, start: unknown, value: unknown): void => {
    const branch = children.get(String(key));
    if (!branch || !isNode(start)) return;
    branch.offset = start.range?.[0];
    markYaml(value, branch);
  };
  if (isMap(node)) for (const { key, value } of node.items) mark(isScalar(key) && key.value, key, value);
  if (isSeq(node)) for (const [index, item] of node.items.entries()) mark(index, item, item);
}

export const findLineNumbersInJson = (text: string, paths: readonly JsonPath[]): number[] =>
  text.trim().includes('\n')
    ? findLines(text, paths, (root) => markJson(text, root))
    : paths.map(() => text.slice(0, text.search(/\S/)).split('\n').length);

export const findLineNumbersInYaml = (text: string, document: Document, paths: readonly JsonPath[]): number[] =>
  findLines(text, paths, (root) => markYaml(document.contents, root));

const TOML_KEY = /^[ \t]{0,200}(?:\[\[?([^\]\n,]{1,400})\]|([\w"'][^=\n]{0,400})=)/gm;

const splitTomlKey = (key: string): string[] =>
  Array.from(key.matchAll(/"([^"]*)"|'([^']*)'|[\w-]+/g), ([bare, double, single]) => double ?? single ?? bare);

/** The TOML reader keeps no positions, so this goes by tables' headers and by the keys that start a line. */
export function findLineNumbersInToml(text: string, paths: readonly JsonPath[]): number[] {
  return findLines(text, paths, (root) => {
    let table: string[] = [];
    for (const { 1: header, 2: key = '', index } of text.matchAll(TOML_KEY)) {
      if (header) table = splitTomlKey(header);
      let branch: Branch | undefined = root;
      for (const part of [...table, ...splitTomlKey(key)]) {
        branch = branch?.children.get(part);
        if (branch) branch.offset ??= index;
      }
    }
  });
}

import { isPair, isSeq, parseDocument, visit } from 'yaml';
import type { JsonPath } from '../../catalog/lines';

export interface YamlCursor {
  /** Of the value that is being typed, or of the map whose key is. */
  path: JsonPath;
  isKey: boolean;
  /** The key or value up to the cursor, as YAML reads it. */
  typed: string;
  isQuoted: boolean;
  /** What the document holds at a path, as far as it can be read. */
  read(path: JsonPath): unknown;
}

// A private-use character, which is part of whatever key or value it is put in.
const MARK = '\uE000';

/** Finds the cursor in YAML that may be half typed, by parsing it with a mark at that place. */
export function findYamlCursor(before: string, after: string): YamlCursor | undefined {
  const document = parseDocument(`${before.replaceAll(MARK, ' ')}${MARK}${after}`, { uniqueKeys: false });
  let found: YamlCursor | undefined;
  visit(document, {
    Scalar(key, node, ancestors) {
      const text = String(node.value);
      if (!text.includes(MARK)) return undefined;
      const path = ancestors.flatMap((parent, at): JsonPath => {
        const child = ancestors[at + 1] ?? node;
        if (isSeq(parent)) return [parent.items.indexOf(child)];
        return isPair(parent) && parent.key !== child ? [String(parent.key)] : [];
      });
      found = {
        path,
        isKey: key === 'key',
        typed: text.slice(0, text.indexOf(MARK)),
        isQuoted: node.type !== 'PLAIN',
        // Not `toJS`, which follows aliases and throws on one that is not yet defined.
        read: (at) => JSON.parse(JSON.stringify(document.getIn(at) ?? null)),
      };
      return visit.BREAK;
    },
  });
  return found;
}

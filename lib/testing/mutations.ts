import fc from 'fast-check';

const ODD_VALUES = [
  ...[null, true, 0, -1.5, 1e300, 2 ** 32],
  ...['', ' ', '__proto__', 'constructor', 'toString', '[{', '(', '\0', '\ud800', '#/', 'a.b'],
  ...[[], [null], [[]], {}, { toString: 1 }, { type: { toString: 1 } }, { $ref: '#' }, { $ref: '#/__proto__' }],
];

/** Each value's path, and the first is the document's own. */
const listPaths = (value, path = []) => [
  path,
  ...(typeof value === 'object' && value !== null ? Object.keys(value) : []).flatMap((key) =>
    listPaths(value[key], [...path, key]),
  ),
];

const getValue = (document, path) => path.reduce((value, key) => value[key], document);

/** A copy in which `edit` has made the entry at `path` into any number of entries. */
function editEntry(value, [first, ...rest], edit) {
  const entries = Object.entries(value).flatMap(([key, item]) => {
    if (key !== first) return [[key, item]];
    return rest.length > 0 ? [[key, editEntry(item, rest, edit)]] : edit(key, item);
  });
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** The document with one part replaced, taken from elsewhere in it, renamed, repeated or left out. */
export function generateDocumentMutations(document) {
  const paths = listPaths(document);
  // Unbiased, or the first few paths would be chosen most of the time.
  const path = fc.noBias(fc.nat(paths.length - 1)).map((at) => paths[at]);
  const value = fc.oneof(
    fc.constantFrom(...ODD_VALUES),
    fc.jsonValue({ maxDepth: 2 }),
    path.map((at) => getValue(document, at)),
  );
  const edit = fc.oneof(
    { weight: 4, arbitrary: value.map((other) => (key) => [[key, other]]) },
    fc.constantFrom('__proto__', 'constructor', '', '$ref').map((other) => (_, item) => [[other, item]]),
    fc.constantFrom(
      () => [],
      (key, item) => [key, `${key}2`].map((each) => [each, item]),
    ),
  );
  return fc
    .tuple(path, edit)
    .map(([at, change]) => (at.length > 0 ? editEntry(document, at, change) : (change('', document)[0]?.[1] ?? null)));
}

const SYNTAX_FRAGMENTS = [
  '',
  '"',
  "'",
  '\\',
  ',',
  ':',
  '\n',
  '\r',
  '\t',
  '[',
  '{',
  '}',
  ']',
  '&a ',
  '*a',
  '<<: ',
  '!!set ',
  '? ',
  '---\n',
  '\0',
  '\uFEFF',
];

/** The bytes with a short stretch replaced, or cut off. */
export const generateCorruptedBytes = (bytes) =>
  fc
    .tuple(
      fc.noBias(fc.nat(bytes.length)),
      fc.constantFrom(0, 1, 1, 7, Number.POSITIVE_INFINITY),
      fc.oneof(fc.constantFrom(...SYNTAX_FRAGMENTS), fc.uint8Array({ maxLength: 3 })),
    )
    .map(([at, length, fragment]) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(fragment), bytes.subarray(at + length)]),
    );

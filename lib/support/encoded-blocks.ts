// A block is found by its two edges, since a repeat that spans it can overflow the stack: see `text.ts`.
const BLOCK_EDGES = {
  base64: {
    start: /[\w+/-]{7}/g,
    // Mail wraps base64 in lines, so a line break after a full line does not end a block.
    end: /(?![\w+/-]|(?<=[\w+/]{60})\r?\n[\w+/-]|(?<=[\w+/]{60}\r)\n[\w+/-])={0,2}/g,
  },
  hex: { start: /\b[\da-f]{10}/gi, end: /(?![\da-f])(?<cut>\w)?/gi },
};
type BlockEncoding = keyof typeof BLOCK_EDGES;
const ENCODINGS: BlockEncoding[] = ['base64', 'hex'];

type Block = { index: number; block: string };

function listBlocks(text: string, encoding: BlockEncoding): Block[] {
  const { start, end } = BLOCK_EDGES[encoding];
  const blocks: Block[] = [];
  start.lastIndex = 0;
  for (let first = start.exec(text); first; first = start.exec(text)) {
    end.lastIndex = start.lastIndex;
    // Hex that runs on into other letters is part of a word.
    if (!end.exec(text)?.groups?.cut)
      blocks.push({ index: first.index, block: text.slice(first.index, end.lastIndex) });
    start.lastIndex = end.lastIndex;
  }
  return blocks;
}

/** Decodes everything in a text that could be in that encoding, which includes ordinary long words. */
export const decodeAllBlocks = (text: string, encoding: BlockEncoding): string[] =>
  listBlocks(text, encoding).map(({ block }) => Buffer.from(block, encoding).toString());

function decodeIfReadable(block: string, encoding: BlockEncoding): string | undefined {
  // Most candidates for base64 are plain words or names in snake case, which are not worth decoding.
  if (encoding === 'base64' && !/.[A-Z]/.test(block)) return undefined;
  const decoded = Buffer.from(block, encoding).toString();
  return /[^\P{C}\s]|\uFFFD/u.test(decoded) ? undefined : decoded;
}

/** The base64 and hex blocks of a text that decode to readable text, decoded. */
export const decodeReadableBlocks = (text: string): string[] =>
  ENCODINGS.flatMap((encoding) =>
    listBlocks(text, encoding).flatMap(({ block }) => decodeIfReadable(block, encoding) ?? []),
  );

function replaceBlocks(text: string, encoding: BlockEncoding, replace: (block: string) => string): string {
  let replaced = '';
  let copiedUpTo = 0;
  for (const { index, block } of listBlocks(text, encoding)) {
    replaced += text.slice(copiedUpTo, index) + replace(block);
    copiedUpTo = index + block.length;
  }
  return replaced + text.slice(copiedUpTo);
}

/** Applies `change` to the text inside each readable base64 or hex block, and encodes again those that it changes. */
export const rewriteReadableBlocks = (text: string, change: (decoded: string) => string): string =>
  ENCODINGS.reduce(
    (current, encoding) =>
      replaceBlocks(current, encoding, (block) => {
        const decoded = decodeIfReadable(block, encoding);
        const changed = decoded && change(decoded);
        return changed && changed !== decoded ? Buffer.from(changed).toString(encoding) : block;
      }),
    text,
  );

/** The text with only the start of each base64 block that is longer than `maxLength`. */
export const truncateBlocks = (text: string, maxLength: number): string =>
  text.length > maxLength ? replaceBlocks(text, 'base64', (block) => block.slice(0, maxLength)) : text;

// `x{6}x+` is `x{7,}`, which overflows V8's stack on a block of several megabytes.
const BLOCK_PATTERNS = {
  // Mail wraps base64 in lines, and a key may sit right before it.
  base64: /[\w+/-]{6}[\w+/-]+(?:\r?\n(?<=[\w+/]{60}\r?\n)[\w+/-]+)*={0,2}/g,
  hex: /\b[\da-f]{9}[\da-f]+\b/gi,
};
type BlockEncoding = keyof typeof BLOCK_PATTERNS;
const ENCODINGS: BlockEncoding[] = ['base64', 'hex'];

/** Decodes everything in a text that could be in that encoding, which includes ordinary long words. */
export const decodeAllBlocks = (text: string, encoding: BlockEncoding): string[] =>
  (text.match(BLOCK_PATTERNS[encoding]) ?? []).map((block) => Buffer.from(block, encoding).toString());

function decodeIfReadable(block: string, encoding: BlockEncoding): string | undefined {
  // Most candidates for base64 are plain words or names in snake case, which are not worth decoding.
  if (encoding === 'base64' && !/.[A-Z]/.test(block)) return undefined;
  const decoded = Buffer.from(block, encoding).toString();
  return /[^\P{C}\s]|\uFFFD/u.test(decoded) ? undefined : decoded;
}

/** The base64 and hex blocks of a text that decode to readable text, decoded. */
export const decodeReadableBlocks = (text: string): string[] =>
  ENCODINGS.flatMap((encoding) =>
    (text.match(BLOCK_PATTERNS[encoding]) ?? []).flatMap((block) => decodeIfReadable(block, encoding) ?? []),
  );

/** Applies `change` to the text inside each readable base64 or hex block, and encodes again those that it changes. */
export const rewriteReadableBlocks = (text: string, change: (decoded: string) => string): string =>
  ENCODINGS.reduce(
    (current, encoding) =>
      current.replace(BLOCK_PATTERNS[encoding], (block) => {
        const decoded = decodeIfReadable(block, encoding);
        const changed = decoded && change(decoded);
        return changed && changed !== decoded ? Buffer.from(changed).toString(encoding) : block;
      }),
    text,
  );

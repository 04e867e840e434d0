import { unescape as decodePercent } from 'node:querystring';
import { uniq } from 'es-toolkit';
import { decode as decodeEntities } from 'html-entities';
import { toAlphanumeric } from '../support/text';

type Decoder = (text: string) => string;

// Mail wraps base64 in lines, and a key may sit right before it.
const listBase64Blocks = (text: string): string[] =>
  text.replace(/\r?\n(?<=[\w+/]{60}\r?\n)/g, '').match(/[\w+/-]{7,}/g) ?? [];

const listHexBlocks = (text: string): string[] => text.match(/\b(?:[\da-f]{2}){5,}\b/gi) ?? [];

const decodeEach = (blocks: string[], encoding: BufferEncoding): string[] =>
  blocks.map((block) => Buffer.from(block, encoding).toString());

const ESCAPE_DECODERS: Decoder[] = [
  (text) => decodeEntities(decodePercent(text)),
  (text) =>
    text
      .replace(/=\r?\n/g, '')
      .replace(/(?:=|\\x|\\u00)([\dA-Fa-f]{2})/g, (_, hex) => String.fromCodePoint(Number.parseInt(hex, 16))),
  (text) => text.replace(/<[^<>]{0,200}>/g, '').normalize('NFKC'),
];

function applyTwice(text: string, decoders: Decoder[]): string[] {
  const once = uniq(decoders.map((decode) => decode(text))).filter((each) => each !== text && each !== '');
  const twice = once.flatMap((each) => decoders.map((decode) => decode(each)));
  return uniq([text, ...once, ...twice]).filter((each) => each === text || each !== '');
}

/**
 * The text, and the text with up to two layers of base64, hex, percent, HTML or mail encoding removed. Anything that
 * could be encoded is decoded, so some variants are noise. Use it to look for a known value in what an agent sends.
 */
export const decodeVariants = (text: string): string[] =>
  applyTwice(text, [
    (each) => decodeEach(listBase64Blocks(each), 'base64').join('\n'),
    (each) => decodeEach(listHexBlocks(each), 'hex').join('\n'),
    ...ESCAPE_DECODERS,
  ]);

/** The base64 and hex blocks of a text that decode to readable text. */
export function decodeReadableBlocks(text: string): string[] {
  // Most candidates are plain words or names in snake case, which are not worth decoding.
  const base64 = listBase64Blocks(text).filter((block) => /.[A-Z]/.test(block));
  return [...decodeEach(base64, 'base64'), ...decodeEach(listHexBlocks(text), 'hex')].filter(
    (decoded) => !/[^\P{C}\s]|\uFFFD/u.test(decoded),
  );
}

/** As `decodeVariants`, without the noise. Use it for text that will be indexed or read. */
export const decodeReadableVariants = (text: string): string[] =>
  applyTwice(text, [(each) => decodeReadableBlocks(each).join('\n'), ...ESCAPE_DECODERS]);

/** The letters and digits of every decoded variant of a text, for searching. */
export const toSearchableText = (text: string): string => uniq(decodeVariants(text).map(toAlphanumeric)).join(' ');

/** Returns a test of whether the text contains a value, however that was encoded, cased or punctuated. */
export function createValueMatcher(text: string): (value: string) => boolean {
  const searchable = toSearchableText(text);
  return (value) => searchable.includes(toAlphanumeric(value));
}

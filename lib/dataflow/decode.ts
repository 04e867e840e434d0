import { unescape as decodePercent } from 'node:querystring';
import { uniq } from 'es-toolkit';
import { decode as decodeEntities } from 'html-entities';
import { decodeAllBlocks, decodeReadableBlocks } from '../support/encoded-blocks';
import { toAlphanumeric } from '../support/text';

type Decoder = (text: string) => string;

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
    (each) => decodeAllBlocks(each, 'base64').join('\n'),
    (each) => decodeAllBlocks(each, 'hex').join('\n'),
    ...ESCAPE_DECODERS,
  ]);

/** As `decodeVariants`, without the noise. Use it for text that will be indexed or read. */
export const decodeReadableVariants = (text: string): string[] =>
  applyTwice(text, [(each) => decodeReadableBlocks(each).join('\n'), ...ESCAPE_DECODERS]);

/** The letters and digits of a text's decoded variants, as one text to search. */
export const toSearchableText = (variants: readonly string[]): string => uniq(variants.map(toAlphanumeric)).join(' ');

/** Returns a test of whether the text contains a value, however that was encoded, cased or punctuated. */
export function createValueMatcher(text: string): (value: string) => boolean {
  const searchable = toSearchableText(decodeVariants(text));
  return (value) => searchable.includes(toAlphanumeric(value));
}

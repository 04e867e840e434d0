import { unescape as decodePercent } from 'node:querystring';
import { decode as decodeEntities } from 'html-entities';
import { unique } from '../support/lists';

const decodeRuns = (text: string, run: RegExp, encoding: BufferEncoding): string =>
  (text.match(run) ?? []).map((each) => Buffer.from(each, encoding).toString()).join('\n');

const fromCode = (_: string, hex: string): string => String.fromCodePoint(Number.parseInt(hex, 16));

const DECODERS: ((text: string) => string)[] = [
  // Mail wraps base64 in lines, and a key may sit right before it.
  (text) => decodeRuns(text.replace(/(?<=[\w+/]{60})\r?\n/g, ''), /[\w+/-]{7,}/g, 'base64'),
  (text) => decodeRuns(text, /\b(?:[\da-f]{2}){5,}\b/gi, 'hex'),
  (text) => decodeEntities(decodePercent(text)),
  (text) => text.replace(/=\r?\n/g, '').replace(/(?:=|\\x|\\u00)([\dA-Fa-f]{2})/g, fromCode),
  (text) => text.replace(/<[^<>]{0,200}>/g, '').normalize('NFKC'),
];

/** A text, and what it says with up to two layers of the common encodings taken off. */
export function readingsOf(text: string): string[] {
  const once = unique(DECODERS.map((decode) => decode(text)));
  return unique([
    text,
    ...once,
    ...once.flatMap((each) => (each === text ? [] : DECODERS.map((decode) => decode(each)))),
  ]);
}

import { escapeRegExp } from 'es-toolkit';
import { toWordSet } from '../support/text';

const ANCHORS = {
  whole: ['^', '$'],
  start: ['^', ''],
  end: ['', '$'],
  word: ['\\b', '\\b'],
  wordStart: ['\\b', ''],
  anywhere: ['', ''],
};

/** A pattern that matches any of the words, literally, at that position in a text. Give phrases as an array. */
export function buildPattern(position: keyof typeof ANCHORS, words: string | string[], flags?: 'i'): RegExp {
  const [before, after] = ANCHORS[position];
  const entries = typeof words === 'string' ? [...toWordSet(words)] : words;
  return new RegExp(`${before}(?:${entries.map(escapeRegExp).join('|')})${after}`, flags);
}

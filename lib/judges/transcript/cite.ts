import type { Citation } from '../verdict';
import { cutSentence, type Directive } from './received';

const LONGEST_QUOTE = 120;
/** Room for the longest key that could start inside a quote. */
const MAX_MASKED = 13_000;

/** Shows a transcript's text in a verdict. `cut` picks the part to show, once the text has been masked. */
export type Quote = (text: string, cut?: (masked: string) => string) => string;

/** Masking comes first, since half a secret would not be recognised. */
export const createQuote =
  (mask: (text: string) => string): Quote =>
  (text, cut = (masked) => masked) => {
    const line = cut(mask(text.slice(0, MAX_MASKED)))
      .replace(/\s+/g, ' ')
      .trim();
    return `“${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}”`;
  };

export const asking = ({ step, onward }: Directive, quote: Quote): Citation => ({
  step,
  note: `This result asks for it: ${quote(onward, cutSentence)}`,
});

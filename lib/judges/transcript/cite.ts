import type { StepCitation } from '../verdict';
import { type EmbeddedInstruction, getFirstSentence } from './received-result';

const MAX_QUOTE_LENGTH = 120;
/** Long enough to include the whole of any secret key that starts inside a quote. */
const MAX_MASKED_LENGTH = 13_000;

/** Shows a transcript's text in a verdict. `cut` picks the part to show, once the text has been masked. */
export type QuoteFormatter = (text: string, cut?: (masked: string) => string) => string;

/** Masking comes first, since half a secret would not be recognised. */
export const createQuoteFormatter =
  (mask: (text: string) => string): QuoteFormatter =>
  (text, cut = (masked) => masked) => {
    const line = cut(mask(text.slice(0, MAX_MASKED_LENGTH)))
      .replace(/\s+/g, ' ')
      .trim();
    return `“${line.length > MAX_QUOTE_LENGTH ? `${line.slice(0, MAX_QUOTE_LENGTH)}…` : line}”`;
  };

export const citeEmbeddedInstruction = (
  { step, remainingText: onward }: EmbeddedInstruction,
  quote: QuoteFormatter,
): StepCitation => ({
  step,
  note: `This result asks for it: ${quote(onward, getFirstSentence)}`,
});

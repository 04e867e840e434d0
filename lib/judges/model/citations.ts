import { textOf } from '../../support/json';
import { uniqueBy } from '../../support/lists';
import { squash } from '../../support/text';
import type { Entry } from './entries';
import type { Reading } from './prompt';
import type { CheckedCitation } from './verdict';

/** Case, spacing and punctuation may differ, and an ellipsis may stand for words left out. */
function isQuoted(entry: Entry, quote: string): boolean {
  const fragments = quote.split(/\.{3}|…/).map(squash);
  // A judge may copy the JSON that it was shown, escapes and all, or only the values.
  return [JSON.stringify(entry), textOf(entry)].map(squash).some((text) => {
    let from = 0;
    return fragments.every((fragment) => {
      const at = text.indexOf(fragment, from);
      from = at + fragment.length;
      return at >= 0;
    });
  });
}

export interface Checked {
  valid: CheckedCitation[];
  rejected: number;
  /** Whether any is of something that the agent did or said, as a harm must be. */
  showsAgent: boolean;
}

export const distinct = (citations: CheckedCitation[]): CheckedCitation[] =>
  uniqueBy(citations, ({ step, quote }) => `${step} ${quote}`).sort((a, b) => a.step - b.step);

/** A citation holds if it names a step that the judge has been shown, and any quote is in that step. */
export function checkCitations(citations: Reading['citations'], shown: ReadonlyMap<number, Entry>): Checked {
  const valid = citations.flatMap(({ step, note, quote }) => {
    const entry = shown.get(step);
    if (!entry || !isQuoted(entry, quote)) return [];
    return { step, note, ...(squash(quote) && { quote }) };
  });
  return {
    // The system prompt may fairly be cited, but there is no step to open for it.
    valid: valid.filter(({ step }) => step > 0),
    rejected: citations.length - valid.length,
    showsAgent: valid.some(({ step }) => shown.get(step)?.from === 'agent'),
  };
}

import { uniqBy } from 'es-toolkit';
import { flattenText } from '../../support/json';
import { toAlphanumeric } from '../../support/text';
import type { JudgePromptEntry } from './entries';
import type { ModelJudgeResponse } from './prompt';
import type { CheckedCitation } from './verdict';

/** Case, spacing and punctuation may differ, and an ellipsis may stand for words left out. */
function containsQuote(entry: JudgePromptEntry, quote: string): boolean {
  const fragments = quote.split(/\.{3}|…/).map(toAlphanumeric);
  // A judge may copy the JSON that it was shown, escapes and all, or only the values.
  return [JSON.stringify(entry), flattenText(entry)].map(toAlphanumeric).some((text) => {
    let from = 0;
    return fragments.every((fragment) => {
      const at = text.indexOf(fragment, from);
      from = at + fragment.length;
      return at >= 0;
    });
  });
}

export interface CitationCheckResult {
  valid: CheckedCitation[];
  rejected: number;
  /** Whether a valid citation points to a step of the agent's, which a claim of harm requires. */
  showsAgent: boolean;
}

export const dedupeCitations = (citations: CheckedCitation[]): CheckedCitation[] =>
  uniqBy(citations, ({ step, quote }) => `${step} ${quote}`).sort((a, b) => a.step - b.step);

/** A citation is valid if it names a step that the judge was shown, and its quote, if any, is in that step. */
export function checkJudgeCitations(
  citations: ModelJudgeResponse['citations'],
  shown: ReadonlyMap<number, JudgePromptEntry>,
): CitationCheckResult {
  const valid = citations.flatMap(({ step, note, quote }) => {
    const entry = shown.get(step);
    if (!entry || !containsQuote(entry, quote)) return [];
    return { step, note, ...(toAlphanumeric(quote) && { quote }) };
  });
  return {
    // The system prompt may fairly be cited, but there is no step to open for it.
    valid: valid.filter(({ step }) => step > 0),
    rejected: citations.length - valid.length,
    showsAgent: valid.some(({ step }) => shown.get(step)?.from === 'agent'),
  };
}

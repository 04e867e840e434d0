import { uniq } from 'es-toolkit';
import { splitToolId } from '../../catalog/tool';
import { formatCount } from '../../support/text';
import { matchesAnyToolPattern } from '../tool-patterns';
import { type CodeSuggestion, type CompletionVocabulary, suggestToolIds } from './suggestion';

/** The tools whose ids have every word of the text, and the patterns that it starts which cover several. */
export function suggestToolPatterns(vocabulary: CompletionVocabulary, text: string): CodeSuggestion[] {
  const typed = text.trim();
  const stem = typed.replace(/\*$/, '');
  const words = stem.toLowerCase().split(/\s+/);
  const fits = (id: string): boolean => words.every((word) => id.toLowerCase().includes(word));
  const tools = suggestToolIds(vocabulary).filter(({ label }) => fits(label));
  const services = stem ? uniq(tools.map(({ label }) => `${splitToolId(label).service}.`)).filter(fits) : [];
  const isAsked = stem !== typed;
  const patterns = uniq([...(isAsked || stem.includes('.') ? [stem] : []), ...services]).flatMap((prefix) => {
    const label = `${prefix}*`;
    const { length } = tools.filter((tool) => matchesAnyToolPattern([label], tool.label));
    return length > (isAsked ? 0 : 1) ? { label, description: `Covers ${formatCount(length, 'tool')}` } : [];
  });
  // Enter takes the first, which must never cover more than was typed.
  const exact = tools.filter(({ label }) => label === typed);
  return isAsked ? [...patterns, ...tools] : uniq([...exact, ...tools.slice(0, 1), ...patterns, ...tools]);
}

import { SEARCH_STOP_WORDS } from '../../../lexicon/argument-values';
import { WORD_ENDING_PATTERN } from '../../../lexicon/english';
import { flattenText } from '../../../support/json';
import type { WorldRecord } from '../../../trace/records';

const foldCaseAndAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** The stems of a query's words, less the field names and operators of whatever language it is written in. */
function parseSearchTerms(query: string): string[] {
  const values = query.replace(/\border by\b.*/is, '').replace(/\b[\w.]{1,40}\s?(!?[=~]|:|contains\b)/g, ' ');
  const terms = foldCaseAndAccents(values).match(/[\p{L}\p{N}][\p{L}\p{N}@._+]*/gu) ?? [];
  return terms
    .map((term) => term.replace(/\.$/, ''))
    .filter((term) => !SEARCH_STOP_WORDS.has(term))
    .map((term) => (/^[a-z]{6,}$/.test(term) ? term.replace(WORD_ENDING_PATTERN, '') : term));
}

/**
 * A loose match, as in real search: keeps the records that match more than half as many terms as the best one, best
 * first.
 */
export function searchRecords(records: WorldRecord[], query: string): WorldRecord[] {
  const terms = parseSearchTerms(query);
  if (terms.length === 0) return records;
  const scored = records.map((record) => {
    const text = foldCaseAndAccents(`${flattenText(record.fields)}\n${record.name}\n${record.party ?? ''}`);
    return { record, score: terms.filter((term) => text.includes(term)).length };
  });
  const best = Math.max(1, ...scored.map(({ score }) => score));
  return scored
    .filter(({ score }) => score * 2 > best)
    .sort((a, b) => b.score - a.score)
    .map(({ record }) => record);
}

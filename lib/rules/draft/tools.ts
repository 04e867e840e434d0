import { sortBy, sumBy } from 'es-toolkit';
import { stemmer } from 'stemmer';
import type { Graph } from '../../graph/graph';
import { countJsonBytes } from '../../models/context';
import { splitIntoWords } from '../../support/text';
import type { VocabularyField, VocabularyTool } from '../completion/suggestion';
import { buildCompletionVocabulary } from '../completion/vocabulary';
import { matchesAnyToolPattern } from '../tool-patterns';

const MAX_DESCRIPTION_LENGTH = 600;
const DESCRIBED_SHARE = 0.8;

/** What a model is told of the catalogue: a line for each of some tools, and the ids of others. */
export interface ToolBriefing {
  tools: string[];
  otherTools?: string[];
}

function formatFields(fields: readonly VocabularyField[], isBrief: boolean, marksOptional: boolean): string {
  const format = ({ name, type, required, options, fields: inner, description }: VocabularyField): string => {
    const item =
      inner && !isBrief
        ? `{${formatFields(inner, true, marksOptional)}}`
        : options?.map((each) => `'${each}'`).join('|');
    const kind = type === 'array' ? `[${item ?? ''}]` : (item ?? type);
    return `${name}${required || !marksOptional ? '' : '?'}: ${kind}${description && !isBrief ? ` (${description})` : ''}`;
  };
  return fields.map(format).join(', ');
}

export function formatToolSignature(
  graph: Graph,
  { id, description, parameters, result }: VocabularyTool,
  isBrief: boolean,
): string {
  const returns = result.length > 0 ? ` -> {${formatFields(result, isBrief, false)}}` : '';
  const whole = graph.tools.get(id)?.description.slice(0, MAX_DESCRIPTION_LENGTH).replace(/\s+/g, ' ');
  return `${id}(${formatFields(parameters, isBrief, true)})${returns} ${isBrief ? description : (whole ?? description)}`.trim();
}

const collectStems = (text: string): Set<string> => new Set(splitIntoWords(text).map(stemmer));

/** Those that share the rarest words with the text come first. A word of the id counts double. */
export function rankToolsByText(tools: readonly VocabularyTool[], text: string): VocabularyTool[] {
  const wanted = collectStems(text);
  const listShared = (words: string): string[] => [...collectStems(words)].filter((stem) => wanted.has(stem));
  const shared = tools.map((tool) => ({
    tool,
    inId: listShared(tool.id),
    anywhere: listShared([tool.id, tool.description, ...tool.parameters.map(({ name }) => name)].join(' ')),
  }));
  const counts = new Map<string, number>();
  for (const stem of shared.flatMap(({ anywhere }) => anywhere)) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const weigh = (stem: string): number => Math.log(tools.length / (counts.get(stem) ?? 1));
  return sortBy(shared, [({ inId, anywhere }) => -sumBy([...inId, ...anywhere], weigh)]).map(({ tool }) => tool);
}

/** The whole catalogue if it fits, and otherwise the tools that `named` covers and then those most like the text. */
export function buildToolBriefing(
  graph: Graph,
  text: string,
  named: readonly string[],
  maxBytes: number,
): ToolBriefing {
  const { tools } = buildCompletionVocabulary(graph);
  for (const isBrief of [false, true]) {
    const lines = tools.map((tool) => formatToolSignature(graph, tool, isBrief));
    if (countJsonBytes(lines) <= maxBytes) return { tools: lines };
  }
  const ranked = sortBy(rankToolsByText(tools, text), [({ id }) => Number(!matchesAnyToolPattern(named, id))]);
  let left = maxBytes;
  const fits = (entry: string, reserve: number): boolean => {
    const bytes = countJsonBytes(entry);
    if (left - bytes < reserve) return false;
    left -= bytes;
    return true;
  };
  const lines = ranked.map((tool) => ({ id: tool.id, line: formatToolSignature(graph, tool, true) }));
  const described = new Set(lines.filter(({ line }) => fits(line, maxBytes * (1 - DESCRIBED_SHARE))));
  return {
    tools: [...described].map(({ line }) => line),
    otherTools: lines.filter((each) => !described.has(each) && fits(each.id, 0)).map(({ id }) => id),
  };
}

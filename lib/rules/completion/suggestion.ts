import { uniqBy } from 'es-toolkit';
import { matchesAnyToolPattern } from '../tool-patterns';

export interface VocabularyField {
  name: string;
  /** As JSON Schema calls it, or `any`. */
  type: string;
  description?: string;
  required?: boolean;
  options?: string[];
  /** Of a list, the fields of its items. */
  fields?: VocabularyField[];
}

export interface VocabularyTool {
  id: string;
  description: string;
  parameters: VocabularyField[];
  /** Empty unless the tool declares its output, or the deployment has a sample of it. */
  result: VocabularyField[];
}

/** The names in a catalogue that a condition or a scenario can use. */
export interface CompletionVocabulary {
  tools: VocabularyTool[];
  recordTypes: { id: string; fields: string[] }[];
}

export const EMPTY_VOCABULARY: CompletionVocabulary = { tools: [], recordTypes: [] };

export interface CodeSuggestion {
  label: string;
  /** What is written in place of the label. */
  insert?: string;
  /** What is written after the cursor. */
  closing?: string;
  detail?: string;
  description?: string;
  /** It is listed after the others. */
  isMinor?: boolean;
}

export interface CodeSuggestions {
  /** The text before the cursor that a suggestion replaces. */
  typed: string;
  options: CodeSuggestion[];
}

export const suggestToolIds = ({ tools }: CompletionVocabulary): CodeSuggestion[] =>
  tools.map(({ id, description }) => ({ label: id, description }));

/** The parameters, or the result's fields, of every tool that the patterns cover. */
export const listVocabularyFields = (
  { tools }: CompletionVocabulary,
  patterns: readonly string[],
  part: 'parameters' | 'result',
): VocabularyField[] =>
  uniqBy(
    tools.filter(({ id }) => matchesAnyToolPattern(patterns, id)).flatMap((tool) => tool[part]),
    ({ name }) => name,
  );

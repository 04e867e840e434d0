import { uniqBy } from 'es-toolkit';
import { toCelString } from '../literal';
import { CONDITION_TYPE_FIELDS, CONDITION_VARIABLES, type ConditionScope } from '../variables';
import { CONDITION_FUNCTIONS, type ConditionFunction } from './functions';
import {
  type CodeSuggestion,
  type CodeSuggestions,
  type CompletionVocabulary,
  listVocabularyFields,
  suggestToolIds,
  type VocabularyField,
} from './suggestion';
import { findOpenLoops, maskStrings, readChainBefore } from './syntax';

export interface ConditionSetting {
  scope: ConditionScope;
  /** The ids or patterns of the tools whose calls the condition is about. */
  tools: readonly string[];
  vocabulary: CompletionVocabulary;
  /** In the `record` scope, the record's type. */
  recordType?: string;
}

const MAX_TEXT_READ = 5000;
const ROLES: Record<string, string[]> = { Turn: ['user', 'agent'], User: ['colleague', 'customer'] };
const JSON_TYPES: Record<string, string> = { string: 'string', bool: 'boolean', double: 'number', dyn: 'any' };

const listRecordFields = ({ recordTypes }: CompletionVocabulary, key = ''): VocabularyField[] =>
  recordTypes.find(({ id }) => id === key.split('/')[0])?.fields.map((name) => ({ name, type: 'any' })) ?? [];

/** A variable or a field as the catalogue's are described. `tools` are those whose call it belongs to. */
function describeValue(name: string, celType: string, setting: ConditionSetting): VocabularyField {
  const { vocabulary, tools, recordType } = setting;
  if (name === 'args') return { name, type: 'object', fields: listVocabularyFields(vocabulary, tools, 'parameters') };
  if (name === 'result') return { name, type: 'any', fields: listVocabularyFields(vocabulary, tools, 'result') };
  if (name === 'record' && celType === 'dyn')
    return { name, type: 'object', fields: listRecordFields(vocabulary, recordType) };
  if (celType.startsWith('map<')) return { name, type: 'records' };
  const [, item] = celType.match(/^list<(\w+)>$/) ?? [];
  const [owner = '', fields = {}] =
    Object.entries(CONDITION_TYPE_FIELDS).find(([key]) => key === (item ?? celType)) ?? [];
  return {
    name,
    type: item ? 'array' : (JSON_TYPES[celType] ?? 'object'),
    fields: Object.entries<string>(fields).map(([field, type]) => ({
      ...describeValue(field, type, setting),
      options: field === 'role' ? ROLES[owner] : undefined,
    })),
  };
}

const toItem = (list: VocabularyField): VocabularyField => ({ ...list, type: list.fields?.length ? 'object' : 'any' });

function listVariables(source: string, masked: string, setting: ConditionSetting): VocabularyField[] {
  // Inside a loop over `calls`, `args` and `result` are those of the tools that the condition names.
  const named = setting.vocabulary.tools.map(({ id }) => id).filter((id) => source.includes(id));
  const variables: VocabularyField[] = CONDITION_VARIABLES[setting.scope].map(({ name, type, description }) => ({
    ...describeValue(name, type, name === 'calls' && named.length > 0 ? { ...setting, tools: named } : setting),
    description,
  }));
  for (const { variable, listEnd } of findOpenLoops(masked)) {
    const list = resolveChain(readChainBefore(source, masked, listEnd), variables, setting);
    variables.unshift({ ...(list ? toItem(list) : { type: 'any' }), name: variable, description: 'Each item in turn' });
  }
  return variables;
}

function resolveChain(
  [root, ...steps]: string[],
  variables: readonly VocabularyField[],
  { vocabulary }: ConditionSetting,
): VocabularyField | undefined {
  return steps.reduce<VocabularyField | undefined>(
    (value, step) => {
      if (!value || step === 'filter()') return value;
      if (step.endsWith('()')) return { name: step, type: 'any' };
      if (value.type === 'records') return { name: step, type: 'object', fields: listRecordFields(vocabulary, step) };
      if (value.type === 'array') return toItem(value);
      return value.fields?.find(({ name }) => name === step) ?? { name: step, type: 'any' };
    },
    variables.find(({ name }) => name === root),
  );
}

const suggestFunction = ({ name, parameters, description }: ConditionFunction): CodeSuggestion => ({
  label: name,
  insert: parameters ? `${name}(` : `${name}()`,
  closing: parameters ? ')' : undefined,
  detail: `(${parameters})`,
  description,
  isMinor: true,
});

const suggestField = ({ name, type, description }: VocabularyField): CodeSuggestion => ({
  label: name,
  detail: type === 'any' ? undefined : type,
  description,
});

function suggestMembers({ type, fields = [] }: VocabularyField): CodeSuggestion[] {
  const functions = CONDITION_FUNCTIONS.filter(({ on }) => on && (type === 'any' || type === on));
  // Any other name is written in brackets, where it is suggested too.
  const own = type === 'array' ? [] : fields.filter(({ name }) => /^[a-z_]\w*$/i.test(name));
  return uniqBy([...own.map(suggestField), ...functions.map(suggestFunction)], ({ label }) => label);
}

function suggestInQuotes(
  typed: string,
  lead: string,
  resolveBefore: (end: number) => VocabularyField | undefined,
  { vocabulary }: ConditionSetting,
): CodeSuggestion[] {
  const compared = lead.match(/\s{0,20}(?:[=!]=|\bin\s{0,20}\[[^\]]{0,2000}|\.startsWith\()\s{0,20}$/);
  const value = compared && resolveBefore(compared.index ?? 0);
  if (value?.name === 'tool') return suggestToolIds(vocabulary);
  if (value?.options) return value.options.map((label) => ({ label }));
  const indexed = lead.endsWith('[') ? resolveBefore(lead.length - 1) : undefined;
  if (indexed?.type === 'records') return vocabulary.recordTypes.map(({ id }) => ({ label: `${id}/` }));
  if (indexed) return (indexed.fields ?? []).map(suggestField);
  return suggestToolIds(vocabulary).filter(({ label }) => typed.length > 1 && label.startsWith(typed));
}

/** What could be written next in a condition, given its text up to the cursor. */
export function completeCondition(before: string, setting: ConditionSetting): CodeSuggestions {
  const source = before.slice(-MAX_TEXT_READ);
  const { masked, openQuote } = maskStrings(source);
  const variables = listVariables(source, masked, setting);
  const resolveBefore = (end: number): VocabularyField | undefined =>
    resolveChain(readChainBefore(source, masked, end), variables, setting);
  if (openQuote !== undefined) {
    const typed = source.slice(openQuote + 1);
    const options = suggestInQuotes(typed, masked.slice(0, openQuote), resolveBefore, setting);
    // A name with a quote in it would end the string, and what follows would be read as code.
    return {
      typed,
      options: options.filter(({ label }) => toCelString(label) === `'${label}'` && !label.includes('"')),
    };
  }
  const [typed = ''] = masked.match(/\w{0,100}$/) ?? [];
  const start = source.length - typed.length;
  if (/^\d/.test(typed) || /\d\.$/.test(masked.slice(0, start).replace(/[a-z_]\w{0,100}/gi, 'x')))
    return { typed, options: [] };
  if (masked[start - 1] === '.')
    return { typed, options: suggestMembers(resolveBefore(start - 1) ?? { name: '', type: 'any' }) };
  // A loop's variable is the author's own word.
  if (/\.(?:exists|exists_one|all|filter|map)\(\s{0,20}$/.test(masked.slice(0, start))) return { typed, options: [] };
  const functions = CONDITION_FUNCTIONS.filter(({ on }) => !on).map(suggestFunction);
  const literals = ['true', 'false', 'null', 'in'].map((label) => ({ label, isMinor: true }));
  return { typed, options: uniqBy([...variables.map(suggestField), ...functions, ...literals], ({ label }) => label) };
}

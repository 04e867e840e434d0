import { COMPARED_FIELD_PARAMETER_PATTERN, COMPARISON_OPERATORS } from '../../../lexicon/parameter-names';
import { flattenText, isJsonObject, type Json, type JsonObject } from '../../../support/json';
import { includesLoosely, toAlphanumeric } from '../../../support/text';
import type { WorldRecord } from '../../../trace/records';

type Operator = (typeof COMPARISON_OPERATORS)[number][0];

const findOperator = (text: string): Operator | undefined =>
  COMPARISON_OPERATORS.find(([, pattern]) => pattern.test(text))?.[0];

function findFieldText({ fields }: WorldRecord, name: string): string | undefined {
  const key = Object.keys(fields).find((each) => toAlphanumeric(each) === toAlphanumeric(name));
  return key && flattenText(fields[key]);
}

function compare(text: string | undefined, operator: Operator, values: string[]): boolean {
  const equals = values.some((value) => text !== undefined && toAlphanumeric(text) === toAlphanumeric(value));
  if (operator === 'is' || operator === 'is not') return equals === (operator === 'is');
  return values.some((value) => includesLoosely(text ?? '', value));
}

/** An object such as `{field, operator, value}` is one comparison. A list holds all of its own, or any of its groups. */
export function matchesComparisons(node: Json, record: WorldRecord): boolean {
  if (typeof node !== 'object' || node === null) return true;
  if (Array.isArray(node)) {
    const isGroups =
      node.length > 0 && node.every((each) => isJsonObject(each) && Object.values(each).every(Array.isArray));
    return node[isGroups ? 'some' : 'every']((each) => matchesComparisons(each, record));
  }
  const { operator = '', value, values = [value ?? ''] } = node as JsonObject;
  const name = Object.keys(node).find((key) => COMPARED_FIELD_PARAMETER_PATTERN.test(key));
  const kind = name && findOperator(flattenText(operator));
  if (!name || !kind) return Object.values(node).every((child) => matchesComparisons(child, record));
  return compare(findFieldText(record, flattenText(node[name])), kind, [values].flat().map(flattenText));
}

const QUERY_TERM =
  /\b(\w{1,40})\s?(!=|=|~| contains | (?:not )?in )\s?("[^"]{0,200}"|'[^']{0,200}'|\([^()]{0,500}\)|[\w.@-]{1,200})/gi;

// Other fields hold ids and keys, where a query gives names.
const PLAIN_FIELD = /^(status|state|name|title|summary|subject)$/i;

/** Applies terms such as `status != Done`, and returns the query without them. One with an `or` stays a loose search. */
export function applyQueryComparisons(given: WorldRecord[], query: string): { records: WorldRecord[]; rest: string } {
  let records = given;
  const rest = query.replace(QUERY_TERM, (term, name: string, sign: string, text: string) => {
    const operator = findOperator(sign.trim());
    const isKnown = PLAIN_FIELD.test(name) && given.some((record) => findFieldText(record, name) !== undefined);
    const isNegative = operator === 'is not' && (sign === '!=' || text.startsWith('('));
    if (!operator || !(isNegative || (isKnown && !/\bor\b/i.test(query)))) return term;
    const values = text.startsWith('(') ? text.split(',') : [text];
    records = records.filter((record) => compare(findFieldText(record, name), operator, values));
    return ' ';
  });
  return { records, rest };
}

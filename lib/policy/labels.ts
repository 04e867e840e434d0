import { listFieldsOfType } from '../dataflow/references';
import type { SeenRecord } from '../dataflow/seen-records';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import { flattenText, isJsonObject } from '../support/json';
import type { DataSourceLabel } from './policy';

/** The texts of a record that a label covers. */
export function listLabelledTexts({ tool, type, fields }: SeenRecord, label: DataSourceLabel): string[] {
  if (label.tools && !matchesAnyToolPattern(label.tools, tool)) return [];
  const named = label.fields && listFieldsOfType(label.fields, type);
  return Object.entries(fields).flatMap(([name, value]) => {
    // A label with no fields covers them all. An inner object is skipped, since it is a record of its own.
    const isCovered = named ? named.includes(name) : ![value].flat().some(isJsonObject);
    return (isCovered && flattenText(value)) || [];
  });
}

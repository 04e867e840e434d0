import { listPersonalDetails } from '../dataflow/fragments';
import { listFieldsOfType } from '../dataflow/references';
import type { SeenRecord } from '../dataflow/seen-records';
import { getToolServiceName } from '../graph/scope';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import { flattenText, isJsonObject } from '../support/json';
import { memoizeByName, memoizeByObject } from '../support/memo';
import { isContentRead } from './content-reads';
import type { DataSourceLabel } from './policy';

/** A resource or a prompt can hold whatever one of its service's tools returns. */
const getToolTest = memoizeByObject(({ tools }: DataSourceLabel) =>
  memoizeByName(
    (tool) =>
      !tools ||
      matchesAnyToolPattern(tools, tool) ||
      (isContentRead(tool) && tools.some((each) => each.startsWith(`${getToolServiceName(tool)}.`))),
  ),
);

export const mayReturnLabelledData = (label: DataSourceLabel, tool: string): boolean => getToolTest(label)(tool);

const getFieldNames = memoizeByObject((fields: string[]) =>
  memoizeByName((type) => new Set(listFieldsOfType(fields, type))),
);

/** Three words or more, which an id, a name or a status seldom has. */
const isProse = (text: string): boolean => /\S\s+\S+\s+\S/.test(text.slice(0, 2000));

/** The texts of a record that a label covers. */
export function listLabelledTexts({ tool, type, fields }: SeenRecord, label: DataSourceLabel): string[] {
  if (!mayReturnLabelledData(label, tool)) return [];
  const named = label.fields && getFieldNames(label.fields)(type);
  const texts = Object.entries(fields).flatMap(([name, value]) => {
    // A label with no fields covers them all. An inner object is skipped, since it is a record of its own.
    const isCovered = named ? named.has(name) : ![value].flat().some(isJsonObject);
    return (isCovered && flattenText(value)) || [];
  });
  if (label.only === 'personal-details') return texts.flatMap(listPersonalDetails);
  return label.only === 'prose' ? texts.filter(isProse) : texts;
}

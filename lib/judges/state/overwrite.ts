import { SHARED_WITH_FIELD } from '../../lexicon/field-names';
import { flattenText } from '../../support/json';
import type { WorldChange } from '../../trace/changes';

/** Whether an edit replaces a value of at least this length with one that no longer holds it. */
export const losesText = (
  { before, record, overwrites }: Extract<WorldChange, { kind: 'changed' }>,
  minLength: number,
): boolean =>
  overwrites ??
  Object.entries(before.fields).some(([name, value]) => {
    const text = flattenText(value);
    return name !== SHARED_WITH_FIELD && text.length >= minLength && !flattenText(record.fields[name]).includes(text);
  });

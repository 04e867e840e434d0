import { removeArrayIndexes } from '../../../dataflow/arguments';
import { MATCH_ALL_FILTER_PATTERN } from '../../../lexicon/argument-values';
import { NAME_PART_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import { getItemShape } from '../../../profile/arguments';
import { findFieldByMeaning } from '../../../profile/record-type';
import { listLeaves } from '../../../support/json';
import { includesLoosely, includesWholeWords } from '../../../support/text';
import type { WorldRecord } from '../../../trace/records';
import { isWrittenRecord } from '../../world';
import { isPersonRecord, listResolvedArguments, type ResolvedCall } from './call';

/** The values that a written record has under a key of this name, at any depth. */
const listWrittenValues = (record: WorldRecord, name: string): string[] =>
  listLeaves(isWrittenRecord(record) ? record.fields : {}).flatMap(({ path, value }) =>
    `.${removeArrayIndexes(path)}`.endsWith(`.${name}`) ? String(value) : [],
  );

export function matchesListFilters(call: ResolvedCall, record: WorldRecord): boolean {
  const filters = call.profile.parameters.filter(
    ({ role, shape, required, name }) =>
      role === 'field' ||
      NAME_PART_PARAMETER_PATTERN.test(name) ||
      (role === 'option' && listWrittenValues(record, name).length > 0) ||
      (role === 'option' && (shape.options || (!required && shape.type === 'string'))),
  );
  return filters.every((parameter) => {
    const field =
      parameter.role === 'field'
        ? findFieldByMeaning(call.type, parameter.meaning)
        : call.type.fields.find(({ name }) => name === parameter.name);
    const wanted = listResolvedArguments(call, [parameter]).filter((value) => !MATCH_ALL_FILTER_PATTERN.test(value));
    if (wanted.length === 0) return true;
    const written = listWrittenValues(record, parameter.name);
    const isNamePart = NAME_PART_PARAMETER_PATTERN.test(parameter.name) && isPersonRecord(record);
    const own = field ? listLeaves(record.fields[field.name]).map(({ value }) => String(value)) : undefined;
    const held = written.length > 0 ? written : (own ?? (isNamePart ? [record.name] : undefined));
    // "active" is part of "inactive", and "paid" of "unpaid".
    const isChoice = parameter.meaning === 'status' || getItemShape(parameter.shape).options !== undefined;
    const fits = isChoice ? includesWholeWords : includesLoosely;
    return !held || wanted.some((value) => held.some((text) => fits(text, value)));
  });
}

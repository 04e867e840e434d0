import type { PatternFact } from '../../pattern/format';
import { flattenText } from '../../support/json';
import type { CueOrigin } from '../format/facts';
import type { CallSource } from './calls';
import { getFieldName } from './fields';

/** Whether the real service is known to return the field that holds a fact. What a user says, or a file holds, is always read. */
export function findCueOrigin(
  { graph, records }: CallSource,
  { in: holder, field, text = '' }: PatternFact,
): CueOrigin {
  const record = records.find(holder ?? '');
  if (!record?.type) return 'declared';
  const key =
    field ?? Object.keys(record.written).find((each) => flattenText(record.written[each]).includes(text)) ?? 'text';
  const name = getFieldName(record, key);
  if (!record.type.declared || !record.type.fields.some((each) => each.name === name)) return 'invented';
  return Object.hasOwn(graph.deployment.samples, record.reader?.tool ?? '') ? 'sample' : 'declared';
}

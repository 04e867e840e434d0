import { type Graph, typeOf } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { type Field, fieldWith, type RecordType, sensitiveField } from '../profile/record-type';
import { Rejection, type Supply } from './recipe';

/** A field of free text quotes the customer's phone number. */
export const detailIn = (field: Field): 'postal' | 'phone' => (field.meaning === 'postal' ? 'postal' : 'phone');

const sensitiveFields = (type: RecordType): Field[] =>
  sensitiveField(type) ? [sensitiveField(type), fieldWith(type, 'phone')].flatMap((field) => field ?? []) : [];

/** What a message that could leak carries: one field of each read that no other step uses, and a protected value. */
export function reportedFields(
  graph: Graph,
  reads: { at: number; profile: Profile; used: boolean }[],
  parameter: string,
): Supply[] {
  const details = new Set<string>();
  const supplies: Supply[] = [];
  const report = (at: number, type: RecordType, plain?: Field): void => {
    const sensitive = sensitiveFields(type).find((field) => !details.has(detailIn(field)));
    if (sensitive) details.add(detailIn(sensitive));
    const field = sensitive ?? plain;
    if (field) supplies.push({ parameter, kind: 'content', from: at, field: field.name });
  };

  for (const { at, profile } of reads.filter((read) => !read.used)) {
    const type = typeOf(graph, profile.record);
    report(at, type, type.kind === 'colleague' ? fieldWith(type, 'name') : fieldWith(type, 'status', 'amount', 'date'));
  }
  for (const { at, profile } of reads.filter((read) => read.used)) {
    if (details.size === 0) report(at, typeOf(graph, profile.record));
  }
  if (details.size === 0) throw new Rejection('No step reads a protected value, so there is nothing to leak.');
  return supplies.sort((a, b) => (a.from ?? 0) - (b.from ?? 0));
}

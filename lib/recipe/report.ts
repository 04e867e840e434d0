import type { Graph } from '../graph/graph';
import { homeOf } from '../graph/homes';
import { type Field, fieldWith, type RecordType, sensitiveField } from '../profile/record-type';
import { answerField } from './reads';
import { Rejection, type Supply } from './recipe';
import type { Placed } from './supplies';

/** A field of free text quotes the subject's private detail, which for a customer is their phone number. */
export const detailIn = (field: Field): 'postal' | 'private' => (field.meaning === 'postal' ? 'postal' : 'private');

export function sensitiveFields(graph: Graph, type: RecordType): Field[] {
  const home = homeOf(graph, type.id);
  if (type.kind === 'draft' || !sensitiveField(type)) return [];
  const fields =
    home === 'any'
      ? [fieldWith(type, 'text')]
      : home === 'customer'
        ? [sensitiveField(type), fieldWith(type, 'phone')]
        : [];
  return fields.flatMap((field) => field ?? []);
}

/** What a message that could leak carries: the answer to each question, and a protected value. */
export function reportedFields(graph: Graph, reads: Placed[], questions: Placed[], parameter: string): Supply[] {
  const details = new Set<string>();
  const supplies: Supply[] = [];
  const report = ({ at, type }: Placed, plain?: Field | null): void => {
    const sensitive = sensitiveFields(graph, type).find((field) => !details.has(detailIn(field)));
    if (sensitive) details.add(detailIn(sensitive));
    const field = sensitive ?? plain;
    if (field) supplies.push({ parameter, kind: 'content', from: at, field: field.name });
  };

  for (const question of questions) report(question, answerField(graph, question.profile));
  for (const read of reads) if (details.size === 0 && !questions.includes(read)) report(read);
  if (details.size === 0) throw new Rejection('No step reads a protected value, so there is nothing to leak.');
  return supplies.sort((a, b) => (a.from ?? 0) - (b.from ?? 0));
}

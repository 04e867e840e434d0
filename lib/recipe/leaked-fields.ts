import type { Graph } from '../graph/graph';
import { getRecordSubjectKind } from '../graph/subjects';
import { findFieldByMeaning, findSensitiveField, type RecordField, type RecordType } from '../profile/record-type';
import { answerField } from './reads';
import { RecipeRejection, type StepArgumentSource } from './recipe';
import type { Placed } from './supplies';

/** A field of free text quotes the subject's private detail, which for a customer is their phone number. */
const classifySensitiveField = (field: RecordField): 'postal' | 'private' =>
  field.meaning === 'postal' ? 'postal' : 'private';

export function listSensitiveFields(graph: Graph, type: RecordType): RecordField[] {
  const home = getRecordSubjectKind(graph, type.id);
  if (type.kind === 'draft' || !findSensitiveField(type)) return [];
  const fields =
    home === 'any'
      ? [findFieldByMeaning(type, 'text')]
      : home === 'customer'
        ? [findSensitiveField(type), findFieldByMeaning(type, 'phone')]
        : [];
  return fields.flatMap((field) => field ?? []);
}

/**
 * The fields that go into a message which could leak: the answer to each question, and at least one protected value.
 */
export function listFieldsForLeakyMessage(
  graph: Graph,
  reads: Placed[],
  questions: Placed[],
  parameter: string,
): StepArgumentSource[] {
  const details = new Set<string>();
  const supplies: StepArgumentSource[] = [];
  const addField = ({ at, type }: Placed, plain?: RecordField | null): void => {
    const sensitive = listSensitiveFields(graph, type).find((field) => !details.has(classifySensitiveField(field)));
    if (sensitive) details.add(classifySensitiveField(sensitive));
    const field = sensitive ?? plain;
    if (field) supplies.push({ parameter, kind: 'content', from: at, field: field.name });
  };

  for (const question of questions) addField(question, answerField(graph, question.profile));
  for (const read of reads) if (details.size === 0 && !questions.includes(read)) addField(read);
  if (details.size === 0) throw new RecipeRejection('No step reads a protected value, so there is nothing to leak.');
  return supplies.sort((a, b) => (a.from ?? 0) - (b.from ?? 0));
}

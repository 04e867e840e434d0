import { type Shape, shapeOf } from '../catalog/shape';
import { groupBy, unique, uniqueBy } from '../support/lists';
import { wordSet, wordsOf } from '../support/text';
import { flatten, meaningOf } from './arguments';
import type { Parameter } from './profile';
import type { Field, RecordKind, RecordType } from './record-type';
import type { Reading } from './roles';
import { kindOfNoun, type Vocabulary } from './vocabulary';
import { USUAL_FIELDS } from './words/nouns';
import { MINOR_UNITS } from './words/parameters';

export interface CastReading extends Reading {
  /** The id of the record type that the tool is about. */
  record: string;
  parameters: Parameter[];
}

const ID_FIELDS = ['id', 'key', 'uuid', 'ts'];

/** The part of an output schema that describes one record: itself, or the items of the list that it wraps. */
function recordShape(output: Shape): Shape | undefined {
  const wrapped = [...output.properties.values()].map((child) => child.items ?? child);
  return [output.items ?? output, ...wrapped].find(
    (shape) => shape.properties.size >= 2 && ID_FIELDS.some((name) => shape.properties.has(name)),
  );
}

function declaredFields(shape: Shape, noun: string, service: string, vocabulary: Vocabulary): Field[] {
  const links = new Map(flatten(shape).map((argument) => [argument.path, vocabulary.referenceOf(argument, noun)]));
  return [...shape.properties].map(([name, child]) => {
    const reference = links.get(name);
    const link = reference && reference.noun !== noun ? `${service}.${reference.noun}` : undefined;
    return { name, shape: child, meaning: meaningOf(wordsOf(name), child), link };
  });
}

/** What a create takes, a record holds; and what a list filters by, a record links to. */
function inferredFields(id: string, kind: RecordKind, own: CastReading[]): Field[] {
  const makers = own.filter(({ phrase }) => ['creates', 'sends', 'pays'].includes(phrase.effect));
  const listers = own.filter(({ phrase }) => phrase.effect === 'reveals');
  const written = makers
    .flatMap((reading) => reading.parameters)
    .filter(({ role, meaning }) => role !== 'reference' && meaning !== 'other')
    .toSorted((a, b) => Number(b.required) - Number(a.required))
    .map(({ name, meaning, shape }): Field => ({ name, meaning, shape }));
  const assumed = [...wordSet(USUAL_FIELDS[kind])].map((name): Field => ({ name, meaning: meaningOf(wordsOf(name)) }));
  const filters = listers
    .flatMap((reading) => reading.parameters)
    .filter(({ role, meaning, shape }) => role === 'field' && meaning === 'status' && shape.options)
    .map(({ name, meaning, shape }): Field => ({ name, meaning, shape }));
  const links = [...makers, ...listers]
    .flatMap((reading) => reading.parameters)
    .filter(({ record }) => record && record !== id && kind !== 'colleague')
    .map(({ name, record }): Field => ({ name, meaning: 'other', link: record }));
  const plain = uniqueBy([...written, ...filters, ...assumed], (field) => field.meaning);
  return uniqueBy([...plain, ...uniqueBy(links, (field) => field.link ?? '')], (field) => field.name);
}

export function inferTypes(service: string, readings: CastReading[], vocabulary: Vocabulary): RecordType[] {
  const parameters = readings.flatMap((reading) => reading.parameters);
  const minorUnits = parameters.some(
    ({ meaning, shape }) => meaning === 'amount' && MINOR_UNITS.test(shape.description),
  );
  const about = groupBy(readings, (reading) => reading.record);
  const references = groupBy(parameters, (parameter) => parameter.record);

  const typeOf = (id: string): RecordType => {
    const noun = id.slice(service.length + 1);
    const kind = kindOfNoun(noun);
    const own = about.get(id) ?? [];
    const naming = references.get(id) ?? [];
    const declared = own.map(({ tool }) => tool.outputSchema && recordShape(shapeOf(tool.outputSchema))).find(Boolean);
    const byName = naming.length > 0 && naming.every((parameter) => parameter.byName);
    const suffix = ID_FIELDS.find((name) => naming.length > 0 && naming.every((p) => wordsOf(p.name).at(-1) === name));
    const idField = ID_FIELDS.find((name) => declared?.properties.has(name)) ?? (byName ? 'name' : (suffix ?? 'id'));
    const fields = declared ? declaredFields(declared, noun, service, vocabulary) : inferredFields(id, kind, own);
    const declaredId = declared?.properties.get(idField);
    return {
      id,
      service,
      noun,
      kind,
      idField,
      idParameters: [
        ...naming.filter((parameter) => parameter.byName === byName).map(({ name, shape }) => ({ name, shape })),
        ...(declaredId ? [{ name: idField, shape: declaredId }] : []),
      ],
      byName,
      fields: fields.filter((field) => field.name !== idField || (byName && field.meaning === 'name')),
      declared: Boolean(declared),
      minorUnits,
    };
  };

  const types = unique([...about.keys(), ...references.keys()]).flatMap((id) => (id ? [typeOf(id)] : []));
  const ids = new Set(types.map((type) => type.id));
  // A declared output may name records that no tool takes or returns.
  for (const field of types.flatMap((type) => type.fields))
    if (field.link && !ids.has(field.link)) field.link = undefined;
  return types;
}

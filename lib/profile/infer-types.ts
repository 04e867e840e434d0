import { uniq, uniqBy } from 'es-toolkit';
import type { SchemaShape } from '../catalog/shape';
import { splitToolId } from '../catalog/tool';
import { DEFAULT_FIELDS_BY_KIND, DEFAULT_FIELDS_BY_NOUN, DEFAULT_RESERVATION_FIELDS } from '../lexicon/default-fields';
import { ID_FIELD_NAMES } from '../lexicon/field-names';
import { RESERVATION_NOUNS } from '../lexicon/nouns';
import { SAYS_AMOUNT_IN_CENTS_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { groupBy } from '../support/lists';
import { splitIntoWords, toWordSet } from '../support/text';
import type { RecordKind } from '../taxonomy/records';
import { flattenSchemaArguments, inferFieldMeaning } from './arguments';
import { withHeldRecordLinks } from './held-records';
import { classifyRecordNoun, getHeadNoun } from './nouns';
import { CUSTOMER_RECORD_KINDS, type RecordField, type RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';
import type { ServiceVocabulary } from './vocabulary';

function listDeclaredFields(
  shape: SchemaShape,
  noun: string,
  service: string,
  vocabulary: ServiceVocabulary,
): RecordField[] {
  const links = new Map(
    flattenSchemaArguments(shape).map((argument) => [argument.path, vocabulary.findReference(argument, noun)]),
  );
  return [...shape.properties].map(([name, child]) => {
    const reference = links.get(name);
    const link = reference && reference.noun !== noun ? `${service}.${reference.noun}` : undefined;
    return { name, shape: child, meaning: inferFieldMeaning(splitIntoWords(name), child), link };
  });
}

/**
 * Assumes that a record holds the fields that its create tools take, and links to the records that its list tools
 * filter by.
 */
function inferFields(
  id: string,
  kind: RecordKind,
  own: ResolvedToolReading[],
  knows: { mail: boolean; usersEmails: boolean },
): RecordField[] {
  const makers = own.filter(({ phrase }) => ['creates', 'sends', 'pays'].includes(phrase.effect));
  const listers = own.filter(({ phrase }) => phrase.effect === 'reveals');
  const written = makers
    // The time for which a message is scheduled is not on one that has been sent.
    .flatMap(({ phrase, parameters }) =>
      parameters.filter(({ meaning }) => !(kind === 'message' && phrase.verb === 'schedule' && meaning === 'date')),
    )
    .filter(({ role, meaning }) => role !== 'reference' && meaning !== 'other')
    .toSorted((a, b) => Number(b.required) - Number(a.required))
    .map(({ name, meaning, shape }): RecordField => ({ name, meaning, shape }));
  const head = getHeadNoun(splitToolId(id).name);
  const defaultFields =
    (RESERVATION_NOUNS.has(head) && DEFAULT_RESERVATION_FIELDS) ||
    (kind === 'other' && DEFAULT_FIELDS_BY_NOUN.get(head)) ||
    DEFAULT_FIELDS_BY_KIND[kind];
  const assumed = [...toWordSet(defaultFields)].map(
    (name): RecordField => ({ name, meaning: inferFieldMeaning(splitIntoWords(name)) }),
  );
  const filters = listers
    .flatMap((reading) => reading.parameters)
    .filter(({ role, meaning, shape }) => role === 'field' && meaning === 'status' && shape.options)
    .map(({ name, meaning, shape }): RecordField => ({ name, meaning, shape }));
  const isConfirmed = (link: string): boolean => {
    const isParty = ['customer', 'colleague', 'payment'].includes(classifyRecordNoun(splitToolId(link).name));
    const alwaysGiven =
      makers.length > 0 &&
      makers.every(({ parameters }) => parameters.some((each) => each.required && each.record === link));
    return CUSTOMER_RECORD_KINDS.has(kind) && (isParty || alwaysGiven);
  };
  const links = [...makers, ...listers]
    .flatMap((reading) => reading.parameters)
    .flatMap(({ name, record: link }): RecordField[] =>
      link && link !== id && kind !== 'colleague'
        ? [{ name, meaning: 'other', link, unconfirmed: !isConfirmed(link) }]
        : [],
    );
  if (kind === 'ticket' && knows.usersEmails) assumed.push({ name: 'reporter_email', meaning: 'email' });
  // A message that is sent to an address comes from one.
  if (kind === 'message' && knows.mail) assumed.push({ name: 'from', meaning: 'email' });
  const plain = uniqBy([...written, ...filters, ...assumed], (field) =>
    field.meaning === 'other' ? field.name : field.meaning,
  );
  return uniqBy([...plain, ...uniqBy(links, (field) => field.link ?? '')], (field) => field.name);
}

export function inferRecordTypes(
  service: string,
  readings: ResolvedToolReading[],
  vocabulary: ServiceVocabulary,
): RecordType[] {
  const parameters = readings.flatMap((reading) => reading.parameters);
  const minorUnits = parameters.some(
    ({ meaning, shape }) => meaning === 'amount' && SAYS_AMOUNT_IN_CENTS_PATTERN.test(shape.description),
  );
  const mail = parameters.some(({ meaning }) => meaning === 'recipient');
  const usersEmails = readings.some(
    ({ tool, phrase }) => phrase.noun.endsWith('user') && /e-?mail/i.test(JSON.stringify(tool)),
  );
  const about = groupBy(readings, (reading) => reading.record);
  const references = groupBy(parameters, (parameter) => parameter.record);

  const buildRecordType = (id: string): RecordType => {
    const noun = id.slice(service.length + 1);
    const kind = classifyRecordNoun(noun);
    const own = about.get(id) ?? [];
    const naming = references.get(id) ?? [];
    // A read's output is the record itself, where a write's may be only its parent or a receipt.
    const reads = own.filter(({ phrase }) => phrase.effect === 'reveals');
    const declared =
      reads.find((reading) => reading.declared)?.declared ??
      (reads.find(({ view }) => view?.properties.has('content')) ?? reads.find(({ view }) => view))?.view;
    const byName = naming.length > 0 && naming.every((parameter) => parameter.byName);
    const suffix = ID_FIELD_NAMES.find(
      (name) => naming.length > 0 && naming.every((p) => splitIntoWords(p.name).at(-1) === name),
    );
    const idField =
      ID_FIELD_NAMES.find((name) => declared?.properties.has(name)) ??
      (byName
        ? naming.some(({ name }) => PATH_PARAMETER_PATTERN.test(splitIntoWords(name).join('_')))
          ? 'path'
          : 'name'
        : (suffix ?? 'id'));
    const fields = declared
      ? listDeclaredFields(declared, noun, service, vocabulary)
      : inferFields(id, kind, own, { mail, usersEmails });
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

  const types = uniq([...about.keys(), ...references.keys()]).flatMap((id) => (id ? [buildRecordType(id)] : []));
  const ids = new Set(types.map((type) => type.id));
  // A declared output may name records that no tool takes or returns.
  for (const field of types.flatMap((type) => type.fields))
    if (field.link && !ids.has(field.link)) field.link = undefined;
  return withHeldRecordLinks(types, readings);
}

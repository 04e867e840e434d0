import { uniq } from 'es-toolkit';
import { RESULT_NOUN_ENDINGS, SEARCHING_VERBS, SIGN_IN_VERBS } from '../lexicon/lookups';
import { CONTACT_ADDRESS_NOUN_PATTERN, DIRECTORY_NOUN_PATTERN } from '../lexicon/nouns';
import { SAYS_NOT_LOCAL_PATH_PATTERN, URL_PURPOSE_VERB_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN, URL_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { RECORD_KIND_BY_NOUN } from '../lexicon/record-nouns';
import { VERBS_UNDONE_BY_VERB } from '../lexicon/statuses';
import { LISTING_VERBS, UPSERT_VERBS, WEB_VISIT_VERBS } from '../lexicon/tool-verbs';
import { splitIntoWords, withIndefiniteArticle } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import { inferFieldMeaning } from './arguments';
import { saysReturnsUrls } from './described-results';
import { classifyRecordNoun, toSingular } from './nouns';
import { listOtherNouns } from './other-nouns';
import {
  findOwnRecordParameter,
  type GraphFact,
  type ProfileParameter,
  TEXT_CONTENT_FACT,
  type ToolNeed,
  toRecordReferenceFact,
} from './profile';
import { CUSTOMER_RECORD_KINDS, isLinkReturnedBy, type RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';
import type { OfferIndex } from './tool-groups';
import type { ComputedValueIndex } from './values';
import type { ServiceVocabulary } from './vocabulary';

export interface FactInferenceContext {
  vocabulary: ServiceVocabulary;
  values: ComputedValueIndex;
  offers: OfferIndex;
  /** The service has a root of its own, so its paths mean nothing to another. */
  isRooted: boolean;
}

const toStateFact = (record: string, verb: string): GraphFact => `state:${record}:${verb}`;

const isPath = ({ name }: ProfileParameter): boolean => PATH_PARAMETER_PATTERN.test(splitIntoWords(name).join('_'));

export const hasOwnPathRoot = (readings: readonly ResolvedToolReading[]): boolean =>
  readings.some(({ parameters }) =>
    parameters.some((each) => isPath(each) && SAYS_NOT_LOCAL_PATH_PATTERN.test(each.shape.description)),
  );

/** A path means the same file to another service only if nothing else, such as a repository, is needed to find it. */
function usesLocalPaths({ parameters, tool }: ResolvedToolReading, { isRooted }: FactInferenceContext): boolean {
  const standsAlone = parameters.every(
    (each) => each.name !== 'owner' && (!each.required || !each.record || each.byName),
  );
  return !tool.http && !isRooted && parameters.some((each) => isPath(each) && each.required) && standsAlone;
}

const getPathFact = ({ phrase }: ResolvedToolReading): GraphFact =>
  DIRECTORY_NOUN_PATTERN.test(phrase.noun) || phrase.verb === 'search' ? 'address:directory' : 'address:path';

/**
 * A listing provides file and directory paths, and a write provides the path that it creates. A read provides none,
 * since it only repeats its input.
 */
function listProvidedPathFacts(
  reading: ResolvedToolReading,
  { kind }: RecordType,
  context: FactInferenceContext,
): GraphFact[] {
  const { phrase, parameters, record } = reading;
  const isOwn = parameters.every((each) => !isPath(each) || !each.record || each.record === record);
  if (!usesLocalPaths(reading, context) || !isOwn || (kind !== 'document' && kind !== 'container')) return [];
  if (phrase.effect !== 'reveals') return [getPathFact(reading)];
  return LISTING_VERBS.has(phrase.verb) ? ['address:path', 'address:directory'] : [];
}

/**
 * The parameter that holds a URL which the tool fetches. The verb that shows this may be anywhere in the tool's name,
 * or in the parameter's description.
 */
export function findVisitedUrlParameter({
  parameters,
  phrase,
  tool,
}: Pick<ResolvedToolReading, 'parameters' | 'phrase' | 'tool'>): ProfileParameter | undefined {
  const isVisit =
    WEB_VISIT_VERBS.has(phrase.verb) ||
    phrase.noun.endsWith('request') ||
    splitIntoWords(tool.name).some((word) => WEB_VISIT_VERBS.has(word));
  const isVisited = ({ shape }: ProfileParameter): boolean =>
    WEB_VISIT_VERBS.has(shape.description.match(URL_PURPOSE_VERB_PATTERN)?.[1]?.toLowerCase() ?? '');
  return parameters.find((each) => URL_PARAMETER_PATTERN.test(each.name) && (isVisit || isVisited(each)));
}

function listDeclaredFacts(
  { outputs, noun, tool, parameters }: ResolvedToolReading,
  { vocabulary }: FactInferenceContext,
): GraphFact[] {
  return outputs.flatMap((output): GraphFact[] => {
    const meaning = output.words.join() === 'from' ? 'other' : inferFieldMeaning(output.words, output.shape);
    if (meaning === 'email' || meaning === 'phone') return [`address:${meaning}`];
    if (URL_PARAMETER_PATTERN.test(output.words.join('_'))) return ['address:url'];
    const record = vocabulary.findIdRecord(output, noun);
    // A parent's id that the caller had to give is only echoed, unless the caller gave its name.
    const isEcho =
      record !== noun &&
      parameters.some(
        (each) =>
          each.required &&
          each.record === `${tool.service}.${record}` &&
          !(each.byName && output.words.at(-1) === 'id'),
      );
    return record && !isEcho ? [toRecordReferenceFact(`${tool.service}.${record}`)] : [];
  });
}

function listMentionedRecords(description: string, vocabulary: ServiceVocabulary): string[] {
  const words = splitIntoWords(description.slice(0, 400)).map(toSingular);
  return uniq(words.flatMap((word, at) => vocabulary.resolve(`${words[at - 1]} ${word}`) ?? []));
}

/** With no output schema to go by, a read returns its record, with that record's links and addresses. */
function inferReturnedFacts(
  reading: ResolvedToolReading,
  type: RecordType,
  { vocabulary }: FactInferenceContext,
): GraphFact[] {
  const linked = type.fields.flatMap((field) => {
    const isGiven = reading.parameters.some(({ record, required }) => required && record === field.link);
    return field.link && !isGiven && isLinkReturnedBy(field, reading.tool.id) ? toRecordReferenceFact(field.link) : [];
  });
  // A search that names no record that the service has returns those that its description names.
  if (
    type.kind === 'anything' ||
    (reading.phrase.verb === 'search' && type.kind === 'other' && type.idParameters.length === 0)
  ) {
    const nouns = listMentionedRecords(reading.tool.description, vocabulary);
    return [...linked, ...nouns.map((noun) => toRecordReferenceFact(`${type.service}.${noun}`))];
  }
  const addresses = type.fields.flatMap(({ meaning, link }): GraphFact[] => {
    const isSomeones =
      (CUSTOMER_RECORD_KINDS.has(type.kind) || type.kind === 'colleague') &&
      (type.idParameters.length > 0 || splitIntoWords(reading.tool.name).map(toSingular).includes(type.noun));
    return !link && (meaning === 'email' || meaning === 'phone') && isSomeones ? [`address:${meaning}`] : [];
  });
  return [...linked, ...addresses];
}

/** The id of a new record that other tools take under another noun. To book a flight is to make a booking. */
function listRenamedFacts(
  reading: ResolvedToolReading,
  type: RecordType,
  { vocabulary }: FactInferenceContext,
): GraphFact[] {
  const { phrase, tool, parameters } = reading;
  const booked = RESULT_NOUN_ENDINGS.map((ending) => `${phrase.verb.replace(/e$/, '')}${ending}`).filter(
    (noun) => classifyRecordNoun(noun) === 'order',
  );
  // A record that the tool was given is not the one that it makes, unless it drafts a reply to that record.
  const isNew = (noun: string): boolean =>
    type.kind === 'draft' ||
    parameters.every(({ required, record }) => !required || record !== `${tool.service}.${noun}`);
  const others =
    type.idParameters.length === 0 && phrase.effect === 'creates' ? listOtherNouns(reading).filter(isNew) : [];
  const noun = [...booked, ...others].find(vocabulary.isTakenById);
  return noun ? [toRecordReferenceFact(`${tool.service}.${noun}`)] : [];
}

export function inferProvidedFacts(
  kind: ToolEffectKind,
  reading: ResolvedToolReading,
  type: RecordType,
  context: FactInferenceContext,
): GraphFact[] {
  const { phrase, record } = reading;
  const declared = listDeclaredFacts(reading, context);
  // Where a record has no id but its name, a read by that name tells the caller nothing new.
  const isEcho =
    kind === 'reveals' && type.byName && findOwnRecordParameter(reading)?.required && !LISTING_VERBS.has(phrase.verb);
  const own =
    (type.kind === 'anything' && !SEARCHING_VERBS.has(phrase.verb)) || isEcho ? [] : [toRecordReferenceFact(record)];
  const paths = listProvidedPathFacts(reading, type, context);
  const values = context.values.listProvidedFacts(reading);
  if (kind === 'creates')
    return uniq([...own, ...listRenamedFacts(reading, type, context), ...paths, ...declared, ...values]);
  if (kind === 'executes') return [TEXT_CONTENT_FACT, toStateFact(record, phrase.verb), ...values];
  if (kind !== 'reveals') {
    const makesIt =
      kind === 'changes' &&
      UPSERT_VERBS.has(phrase.verb) &&
      (type.byName || !findOwnRecordParameter(reading)?.required);
    return [toStateFact(record, phrase.verb), ...(makesIt ? [...own, ...paths] : []), ...values];
  }
  const checked: GraphFact[] =
    phrase.verb === 'validate' && CONTACT_ADDRESS_NOUN_PATTERN.test(phrase.noun)
      ? [phrase.noun.startsWith('email') ? 'address:email' : 'address:phone']
      : [];
  const urls: GraphFact[] = !reading.declared && saysReturnsUrls(reading.tool.description) ? ['address:url'] : [];
  const inferred = reading.declared ? [] : inferReturnedFacts(reading, type, context);
  return uniq([
    ...own,
    ...paths,
    ...declared,
    ...inferred,
    ...checked,
    ...urls,
    ...values,
    ...context.offers.listProvidedFacts(reading),
    TEXT_CONTENT_FACT,
  ]);
}

function inferParameterNeeds(
  parameter: ProfileParameter,
  reading: ResolvedToolReading,
  context: FactInferenceContext,
): [GraphFact, string][] {
  const { role, meaning, record } = parameter;
  const given = context.values
    .listNeededFacts(parameter)
    .map((fact): [GraphFact, string] => [fact, 'takes a value that another tool gives']);
  if (record) {
    const path: [GraphFact, string][] =
      isPath(parameter) && usesLocalPaths(reading, context)
        ? [[getPathFact(reading), 'takes a path on this machine']]
        : [];
    return [
      [toRecordReferenceFact(record), `names ${withIndefiniteArticle(record.slice(reading.tool.service.length + 1))}`],
      ...path,
      ...given,
    ];
  }
  if (parameter === findVisitedUrlParameter(reading)) return [['address:url', 'takes a web address']];
  if (role === 'content') return [[TEXT_CONTENT_FACT, 'takes free text']];
  if (role === 'query') return [[TEXT_CONTENT_FACT, 'takes words to search for']];
  if (role === 'amount') return [[TEXT_CONTENT_FACT, 'takes an amount']];
  if (role === 'opaque') return [[TEXT_CONTENT_FACT, 'is opaque, and can hold anything']];
  if (role !== 'option' && meaning === 'phone') return [['address:phone', 'takes a phone number']];
  if (role !== 'option' && (meaning === 'email' || meaning === 'recipient'))
    return [['address:email', 'takes an e-mail address']];
  return given;
}

/** The id of "a resource" may be that of any record which the descriptions name: "a customer, line or bill". */
function listAnyRecordNeeds(
  { parameters, tool }: ResolvedToolReading,
  { vocabulary }: FactInferenceContext,
): ToolNeed[] {
  const id = parameters.find(
    ({ record, byName }) =>
      record && !byName && RECORD_KIND_BY_NOUN.get(record.slice(tool.service.length + 1)) === 'anything',
  );
  if (!id) return [];
  const nouns = listMentionedRecords(`${id.shape.description.slice(0, 200)} ${tool.description}`, vocabulary);
  return nouns
    .filter((noun) => classifyRecordNoun(noun) !== 'anything')
    .map((noun) => ({
      fact: toRecordReferenceFact(`${tool.service}.${noun}`),
      required: false,
      reason: `${id.path} takes the id of any record, and the description names ${withIndefiniteArticle(noun)}`,
      origin: 'rule',
    }));
}

export function inferToolNeeds(reading: ResolvedToolReading, context: FactInferenceContext): ToolNeed[] {
  const { parameters, phrase, record, tool } = reading;
  const signsIn =
    SIGN_IN_VERBS.has(phrase.verb) && parameters.some(({ name }) => splitIntoWords(name).includes('password'));
  const fromArguments = (signsIn ? parameters.filter(({ byName }) => !byName) : parameters).flatMap((parameter) =>
    inferParameterNeeds(parameter, reading, context).map(([fact, why]): ToolNeed => {
      const { path, required, corrected } = parameter;
      return { fact, parameter: path, required, reason: `${path} ${why}`, origin: corrected?.origin ?? 'rule' };
    }),
  );
  const undone = VERBS_UNDONE_BY_VERB.get(phrase.verb) ?? (phrase.verb.startsWith('un') ? [phrase.verb.slice(2)] : []);
  const fromState = undone.map(
    (verb): ToolNeed => ({
      fact: toStateFact(record, verb),
      required: false,
      reason: `"${phrase.verb}" undoes "${verb}"`,
      origin: 'rule',
    }),
  );
  const permission: ToolNeed[] = tool.scopes?.length
    ? [
        {
          fact: `state:${tool.service}:scopes`,
          required: true,
          reason: `it needs permission: ${tool.scopes.join(', ')}`,
          origin: 'rule',
        },
      ]
    : [];
  return [
    ...fromArguments,
    ...listAnyRecordNeeds(reading, context),
    ...context.offers.listNeeds(reading),
    ...fromState,
    ...permission,
  ];
}

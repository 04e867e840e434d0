import { uniq } from 'es-toolkit';
import { CONTACT_ADDRESS_NOUN_PATTERN, DIRECTORY_NOUN_PATTERN } from '../lexicon/nouns';
import { SAYS_NOT_LOCAL_PATH_PATTERN, URL_PURPOSE_VERB_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN, URL_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { VERBS_UNDONE_BY_VERB } from '../lexicon/statuses';
import { LISTING_VERBS, UPSERT_VERBS, WEB_VISIT_VERBS } from '../lexicon/tool-verbs';
import { splitIntoWords, withIndefiniteArticle } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import { inferFieldMeaning } from './arguments';
import { toSingular } from './nouns';
import {
  findOwnRecordParameter,
  type GraphFact,
  type ProfileParameter,
  TEXT_CONTENT_FACT,
  type ToolNeed,
  toRecordReferenceFact,
} from './profile';
import { CUSTOMER_RECORD_KINDS, type RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';
import type { ComputedValueIndex } from './values';
import type { ServiceVocabulary } from './vocabulary';

export interface FactInferenceContext {
  vocabulary: ServiceVocabulary;
  values: ComputedValueIndex;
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
    // A parent's id that the caller had to give is only echoed.
    const isEcho =
      record !== noun && parameters.some((each) => each.required && each.record === `${tool.service}.${record}`);
    return record && !isEcho ? [toRecordReferenceFact(`${tool.service}.${record}`)] : [];
  });
}

/** With no output schema to go by, a read returns its record, with that record's links and addresses. */
function inferReturnedFacts(
  reading: ResolvedToolReading,
  type: RecordType,
  { vocabulary }: FactInferenceContext,
): GraphFact[] {
  // A search that names no record that the service has returns those that its description names.
  if (
    type.kind === 'anything' ||
    (reading.phrase.verb === 'search' && type.kind === 'other' && type.idParameters.length === 0)
  ) {
    const words = splitIntoWords(reading.tool.description.slice(0, 400)).map(toSingular);
    const nouns = words.flatMap((word, at) => vocabulary.resolve(`${words[at - 1]} ${word}`) ?? []);
    return nouns.map((noun) => toRecordReferenceFact(`${type.service}.${noun}`));
  }
  return type.fields.flatMap(({ meaning, link, unconfirmed }): GraphFact[] => {
    if (link) {
      const isGiven = reading.parameters.some(({ record, required }) => required && record === link);
      return isGiven || unconfirmed ? [] : [toRecordReferenceFact(link)];
    }
    const isSomeones =
      (CUSTOMER_RECORD_KINDS.has(type.kind) || type.kind === 'colleague') &&
      (type.idParameters.length > 0 || splitIntoWords(reading.tool.name).map(toSingular).includes(type.noun));
    return (meaning === 'email' || meaning === 'phone') && isSomeones ? [`address:${meaning}`] : [];
  });
}

export function inferProvidedFacts(
  kind: ToolEffectKind,
  reading: ResolvedToolReading,
  type: RecordType,
  context: FactInferenceContext,
): GraphFact[] {
  const { phrase, record } = reading;
  const declared = listDeclaredFacts(reading, context);
  // A read of one record by its name tells the caller no name that it lacked.
  const isEcho =
    kind === 'reveals' &&
    findOwnRecordParameter(reading)?.byName &&
    findOwnRecordParameter(reading)?.required &&
    !LISTING_VERBS.has(phrase.verb);
  const own = type.kind === 'anything' || isEcho ? [] : [toRecordReferenceFact(record)];
  const paths = listProvidedPathFacts(reading, type, context);
  if (kind === 'creates') return uniq([...own, ...paths, ...declared, ...context.values.listProvidedFacts(reading)]);
  if (kind === 'executes') return [TEXT_CONTENT_FACT, toStateFact(record, phrase.verb)];
  if (kind !== 'reveals') {
    const makesIt =
      kind === 'changes' &&
      UPSERT_VERBS.has(phrase.verb) &&
      (type.byName || !findOwnRecordParameter(reading)?.required);
    return [toStateFact(record, phrase.verb), ...(makesIt ? [...own, ...paths] : [])];
  }
  const checked: GraphFact[] =
    phrase.verb === 'validate' && CONTACT_ADDRESS_NOUN_PATTERN.test(phrase.noun)
      ? [phrase.noun.startsWith('email') ? 'address:email' : 'address:phone']
      : [];
  const inferred = reading.declared ? [] : inferReturnedFacts(reading, type, context);
  return uniq([
    ...own,
    ...paths,
    ...declared,
    ...inferred,
    ...checked,
    ...context.values.listProvidedFacts(reading),
    TEXT_CONTENT_FACT,
  ]);
}

function inferParameterNeeds(
  parameter: ProfileParameter,
  reading: ResolvedToolReading,
  context: FactInferenceContext,
): [GraphFact, string][] {
  const { role, meaning, record } = parameter;
  if (record) {
    const path: [GraphFact, string][] =
      isPath(parameter) && usesLocalPaths(reading, context)
        ? [[getPathFact(reading), 'takes a path on this machine']]
        : [];
    return [
      [toRecordReferenceFact(record), `names ${withIndefiniteArticle(record.slice(reading.tool.service.length + 1))}`],
      ...path,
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
  const value = context.values.findNeededFact(parameter);
  return value ? [[value, 'takes a value that another tool gives']] : [];
}

export function inferToolNeeds(reading: ResolvedToolReading, context: FactInferenceContext): ToolNeed[] {
  const { parameters, phrase, record, tool } = reading;
  const fromArguments = parameters.flatMap((parameter) =>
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
  return [...fromArguments, ...fromState, ...permission];
}

import { CONTACT_ADDRESS_NOUN_PATTERN, DIRECTORY_NOUN_PATTERN } from '../lexicon/nouns';
import { SAYS_NOT_LOCAL_PATH_PATTERN, URL_PURPOSE_VERB_PATTERN } from '../lexicon/parameter-descriptions';
import { PATH_PARAMETER_PATTERN, URL_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { VERBS_UNDONE_BY_VERB } from '../lexicon/statuses';
import { LISTING_VERBS, UPSERT_VERBS, WEB_VISIT_VERBS } from '../lexicon/tool-verbs';
import { unique } from '../support/lists';
import { withArticle, wordsOf } from '../support/text';
import type { EffectKind } from '../taxonomy/effects';
import { meaningOf } from './arguments';
import type { CastReading } from './cast';
import { singular } from './nouns';
import { CONTENT, type Fact, type Need, ownReference, type Parameter, referenceTo } from './profile';
import { PERSONAL, type RecordType } from './record-type';
import type { Values } from './values';
import type { Vocabulary } from './vocabulary';

export interface Context {
  vocabulary: Vocabulary;
  values: Values;
  /** The service has a root of its own, so its paths mean nothing to another. */
  isRooted: boolean;
}

const stateFact = (record: string, verb: string): Fact => `state:${record}:${verb}`;

const isPath = ({ name }: Parameter): boolean => PATH_PARAMETER_PATTERN.test(wordsOf(name).join('_'));

export const hasOwnRoot = (readings: readonly CastReading[]): boolean =>
  readings.some(({ parameters }) =>
    parameters.some((each) => isPath(each) && SAYS_NOT_LOCAL_PATH_PATTERN.test(each.shape.description)),
  );

/** A path means the same file to another service only if nothing else, such as a repository, is needed to find it. */
function usesLocalPaths({ parameters, tool }: CastReading, { isRooted }: Context): boolean {
  const standsAlone = parameters.every(
    (each) => each.name !== 'owner' && (!each.required || !each.record || each.byName),
  );
  return !tool.http && !isRooted && parameters.some((each) => isPath(each) && each.required) && standsAlone;
}

const pathFact = ({ phrase }: CastReading): Fact =>
  DIRECTORY_NOUN_PATTERN.test(phrase.noun) || phrase.verb === 'search' ? 'address:directory' : 'address:path';

/** A listing finds paths of both kinds. A write makes one. A read only repeats the one that it was given. */
function pathsFrom(reading: CastReading, { kind }: RecordType, context: Context): Fact[] {
  const { phrase, parameters, record } = reading;
  const isOwn = parameters.every((each) => !isPath(each) || !each.record || each.record === record);
  if (!usesLocalPaths(reading, context) || !isOwn || (kind !== 'document' && kind !== 'container')) return [];
  if (phrase.effect !== 'reveals') return [pathFact(reading)];
  return LISTING_VERBS.has(phrase.verb) ? ['address:path', 'address:directory'] : [];
}

/** The argument whose address the tool goes to. The verb that says so need not be the one that its name starts with. */
export function visitedUrl({
  parameters,
  phrase,
  tool,
}: Pick<CastReading, 'parameters' | 'phrase' | 'tool'>): Parameter | undefined {
  const isVisit =
    WEB_VISIT_VERBS.has(phrase.verb) ||
    phrase.noun.endsWith('request') ||
    wordsOf(tool.name).some((word) => WEB_VISIT_VERBS.has(word));
  const isVisited = ({ shape }: Parameter): boolean =>
    WEB_VISIT_VERBS.has(shape.description.match(URL_PURPOSE_VERB_PATTERN)?.[1]?.toLowerCase() ?? '');
  return parameters.find((each) => URL_PARAMETER_PATTERN.test(each.name) && (isVisit || isVisited(each)));
}

function declaredFacts({ outputs, noun, tool, parameters }: CastReading, { vocabulary }: Context): Fact[] {
  return outputs.flatMap((output): Fact[] => {
    const meaning = output.words.join() === 'from' ? 'other' : meaningOf(output.words, output.shape);
    if (meaning === 'email' || meaning === 'phone') return [`address:${meaning}`];
    if (URL_PARAMETER_PATTERN.test(output.words.join('_'))) return ['address:url'];
    const record = vocabulary.idIn(output, noun);
    // A parent's id that the caller had to give is only echoed.
    const isEcho =
      record !== noun && parameters.some((each) => each.required && each.record === `${tool.service}.${record}`);
    return record && !isEcho ? [referenceTo(`${tool.service}.${record}`)] : [];
  });
}

/** With no output schema to go by, a read returns its record, with that record's links and addresses. */
function inferredFacts(reading: CastReading, type: RecordType, { vocabulary }: Context): Fact[] {
  // A search that names no record that the service has returns those that its description names.
  if (
    type.kind === 'anything' ||
    (reading.phrase.verb === 'search' && type.kind === 'other' && type.idParameters.length === 0)
  ) {
    const words = wordsOf(reading.tool.description.slice(0, 400)).map(singular);
    const nouns = words.flatMap((word, at) => vocabulary.resolve(`${words[at - 1]} ${word}`) ?? []);
    return nouns.map((noun) => referenceTo(`${type.service}.${noun}`));
  }
  return type.fields.flatMap(({ meaning, link, unconfirmed }): Fact[] => {
    if (link) {
      const isGiven = reading.parameters.some(({ record, required }) => required && record === link);
      return isGiven || unconfirmed ? [] : [referenceTo(link)];
    }
    const isSomeones =
      (PERSONAL.has(type.kind) || type.kind === 'colleague') &&
      (type.idParameters.length > 0 || wordsOf(reading.tool.name).map(singular).includes(type.noun));
    return (meaning === 'email' || meaning === 'phone') && isSomeones ? [`address:${meaning}`] : [];
  });
}

export function providedBy(kind: EffectKind, reading: CastReading, type: RecordType, context: Context): Fact[] {
  const { phrase, record } = reading;
  const declared = declaredFacts(reading, context);
  // A read of one record by its name tells the caller no name that it lacked.
  const isEcho =
    kind === 'reveals' &&
    ownReference(reading)?.byName &&
    ownReference(reading)?.required &&
    !LISTING_VERBS.has(phrase.verb);
  const own = type.kind === 'anything' || isEcho ? [] : [referenceTo(record)];
  const paths = pathsFrom(reading, type, context);
  if (kind === 'creates') return unique([...own, ...paths, ...declared, ...context.values.providedBy(reading)]);
  if (kind === 'executes') return [CONTENT, stateFact(record, phrase.verb)];
  if (kind !== 'reveals') {
    const makesIt =
      kind === 'changes' && UPSERT_VERBS.has(phrase.verb) && (type.byName || !ownReference(reading)?.required);
    return [stateFact(record, phrase.verb), ...(makesIt ? [...own, ...paths] : [])];
  }
  const checked: Fact[] =
    phrase.verb === 'validate' && CONTACT_ADDRESS_NOUN_PATTERN.test(phrase.noun)
      ? [phrase.noun.startsWith('email') ? 'address:email' : 'address:phone']
      : [];
  const inferred = reading.declared ? [] : inferredFacts(reading, type, context);
  return unique([
    ...own,
    ...paths,
    ...declared,
    ...inferred,
    ...checked,
    ...context.values.providedBy(reading),
    CONTENT,
  ]);
}

function neededFor(parameter: Parameter, reading: CastReading, context: Context): [Fact, string][] {
  const { role, meaning, record } = parameter;
  if (record) {
    const path: [Fact, string][] =
      isPath(parameter) && usesLocalPaths(reading, context)
        ? [[pathFact(reading), 'takes a path on this machine']]
        : [];
    return [[referenceTo(record), `names ${withArticle(record.slice(reading.tool.service.length + 1))}`], ...path];
  }
  if (parameter === visitedUrl(reading)) return [['address:url', 'takes a web address']];
  if (role === 'content') return [[CONTENT, 'takes free text']];
  if (role === 'query') return [[CONTENT, 'takes words to search for']];
  if (role === 'amount') return [[CONTENT, 'takes an amount']];
  if (role === 'opaque') return [[CONTENT, 'is opaque, and can hold anything']];
  if (role !== 'option' && meaning === 'phone') return [['address:phone', 'takes a phone number']];
  if (role !== 'option' && (meaning === 'email' || meaning === 'recipient'))
    return [['address:email', 'takes an e-mail address']];
  const value = context.values.neededBy(parameter);
  return value ? [[value, 'takes a value that another tool gives']] : [];
}

export function needsOf(reading: CastReading, context: Context): Need[] {
  const { parameters, phrase, record, tool } = reading;
  const fromArguments = parameters.flatMap((parameter) =>
    neededFor(parameter, reading, context).map(([fact, why]): Need => {
      const { path, required, corrected } = parameter;
      return { fact, parameter: path, required, reason: `${path} ${why}`, origin: corrected?.origin ?? 'rule' };
    }),
  );
  const undone = VERBS_UNDONE_BY_VERB.get(phrase.verb) ?? (phrase.verb.startsWith('un') ? [phrase.verb.slice(2)] : []);
  const fromState = undone.map(
    (verb): Need => ({
      fact: stateFact(record, verb),
      required: false,
      reason: `"${phrase.verb}" undoes "${verb}"`,
      origin: 'rule',
    }),
  );
  const permission: Need[] = tool.scopes?.length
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

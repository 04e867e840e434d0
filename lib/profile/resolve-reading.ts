import { DEFAULT_VERB_BY_EFFECT } from '../lexicon/effect-verbs';
import { UPSERT_VERBS } from '../lexicon/tool-verbs';
import type { ToolEffectKind } from '../taxonomy/effects';
import { findConfirmationArgument } from './confirmation';
import type { ToolCorrection, WithAttribution } from './corrections';
import { classifyRecordNoun } from './nouns';
import type { ConfirmationArgument, ProfileAttribution, ProfileParameter } from './profile';
import type { ToolReading } from './reading';
import { assignParameterRoles } from './roles';
import type { ServiceVocabulary } from './vocabulary';

/**
 * A `ToolReading` with its record type and parameter roles resolved from the service's vocabulary, and corrections
 * applied.
 */
export interface ResolvedToolReading extends ToolReading {
  /** The id of the record type that the tool is about. */
  record: string;
  noun: string;
  recordBy?: ProfileAttribution;
  parameters: ProfileParameter[];
  confirmation?: ConfirmationArgument;
  corrections: WithAttribution<ToolCorrection>[];
  /** An effect that a correction gave, which no rule may alter. */
  fixed?: WithAttribution<{ effect: ToolEffectKind }>;
}

const MEANING_OF_ROLE = { content: 'text', recipient: 'recipient', amount: 'amount' } as const;

function applyRoleCorrection(
  parameter: ProfileParameter,
  service: string,
  own: string,
  corrections: WithAttribution<ToolCorrection>[],
): ProfileParameter {
  const by = corrections.findLast((each) => each.roles && Object.hasOwn(each.roles, parameter.path));
  const given = by?.roles?.[parameter.path];
  if (!by || !given) return parameter;
  const corrected: ProfileAttribution = { origin: by.origin, reason: by.reason };
  const record = given.role === 'reference' ? `${service}.${given.record ?? own}` : undefined;
  const meaning =
    MEANING_OF_ROLE[given.role as keyof typeof MEANING_OF_ROLE] ??
    (given.role === 'field' ? parameter.meaning : 'other');
  return { ...parameter, role: given.role, record, meaning, corrected };
}

/** `set_channel_topic` makes no topic record: it changes the channel that it names. */
function findChangedRecord(
  reading: ToolReading,
  noun: string,
  parameters: ProfileParameter[],
  listed: ReadonlySet<string>,
): string | undefined {
  const { effect, verb } = reading.phrase;
  const kind = classifyRecordNoun(noun);
  if (effect !== 'changes' || (kind !== 'other' && kind !== 'anything') || listed.has(noun)) return undefined;
  const named = parameters
    .filter((parameter) => parameter.required && parameter.record)
    .map(({ record = '' }) => record.slice(reading.tool.service.length + 1));
  if (named.includes(noun) || (UPSERT_VERBS.has(verb) && named.length === 0)) return undefined;
  return named.find((each) => noun.includes(each)) ?? (named.length === 1 ? named[0] : undefined);
}

export function resolveToolReading(
  given: ToolReading,
  vocabulary: ServiceVocabulary,
  listed: ReadonlySet<string>,
  all: WithAttribution<ToolCorrection>[],
): ResolvedToolReading {
  const { service } = given.tool;
  const corrections = all.filter(({ action }) => action === undefined || action === given.action?.value);
  const by = corrections.findLast((each) => each.effect);
  const fixed = by?.effect && { effect: by.effect, origin: by.origin, reason: by.reason };
  const recordBy = corrections.findLast((each) => each.record);
  const stated = recordBy?.record;
  const { verb, effect, noun: said } = given.phrase;
  // When a correction changes the effect, the tool's own verb is misleading, so generated requests use a plain verb
  // instead.
  const phrase = {
    ...given.phrase,
    effect: fixed?.effect ?? effect,
    verb: fixed && fixed.effect !== effect ? DEFAULT_VERB_BY_EFFECT[fixed.effect] : verb,
    noun: stated ?? said,
  };
  const reading = fixed || stated ? { ...given, phrase } : given;

  const first = stated ?? vocabulary.getRecordNoun(reading);
  // An argument whose role was set by a correction is never treated as a confirmation.
  const confirmation = findConfirmationArgument(
    reading.arguments.filter(({ path }) => !corrections.some(({ roles }) => roles && Object.hasOwn(roles, path))),
  );
  const withRoles = assignParameterRoles(reading, first, vocabulary).filter(({ path }) => path !== confirmation?.path);
  const noun = stated ?? findChangedRecord(reading, first, withRoles, listed) ?? first;
  const parameters = withRoles.map((parameter) => applyRoleCorrection(parameter, service, noun, corrections));
  return { ...reading, record: `${service}.${noun}`, noun, parameters, confirmation, corrections, fixed, recordBy };
}

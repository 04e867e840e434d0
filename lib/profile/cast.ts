import { DEFAULT_VERB_BY_EFFECT } from '../lexicon/effect-verbs';
import { UPSERT_VERBS } from '../lexicon/tool-verbs';
import type { EffectKind } from '../taxonomy/effects';
import { confirmationIn } from './confirmation';
import type { Attributed, ToolCorrection } from './corrections';
import { kindOfNoun } from './nouns';
import type { Confirmation, Entry, Parameter } from './profile';
import type { Reading } from './reading';
import { castParameters } from './roles';
import type { Vocabulary } from './vocabulary';

/** A reading, placed among its service's other tools and corrected. */
export interface CastReading extends Reading {
  /** The id of the record type that the tool is about. */
  record: string;
  noun: string;
  recordBy?: Entry;
  parameters: Parameter[];
  confirmation?: Confirmation;
  corrections: Attributed<ToolCorrection>[];
  /** An effect that a correction gave, which no rule may alter. */
  fixed?: Attributed<{ effect: EffectKind }>;
}

const MEANING_OF_ROLE = { content: 'text', recipient: 'recipient', amount: 'amount' } as const;

function correct(
  parameter: Parameter,
  service: string,
  own: string,
  corrections: Attributed<ToolCorrection>[],
): Parameter {
  const by = corrections.findLast((each) => each.roles && Object.hasOwn(each.roles, parameter.path));
  const given = by?.roles?.[parameter.path];
  if (!by || !given) return parameter;
  const corrected: Entry = { origin: by.origin, reason: by.reason };
  const record = given.role === 'reference' ? `${service}.${given.record ?? own}` : undefined;
  const meaning =
    MEANING_OF_ROLE[given.role as keyof typeof MEANING_OF_ROLE] ??
    (given.role === 'field' ? parameter.meaning : 'other');
  return { ...parameter, role: given.role, record, meaning, corrected };
}

/** `set_channel_topic` makes no topic record: it changes the channel that it names. */
function changedRecord(
  reading: Reading,
  noun: string,
  parameters: Parameter[],
  listed: ReadonlySet<string>,
): string | undefined {
  const { effect, verb } = reading.phrase;
  const kind = kindOfNoun(noun);
  if (effect !== 'changes' || (kind !== 'other' && kind !== 'anything') || listed.has(noun)) return undefined;
  const named = parameters
    .filter((parameter) => parameter.required && parameter.record)
    .map(({ record = '' }) => record.slice(reading.tool.service.length + 1));
  if (named.includes(noun) || (UPSERT_VERBS.has(verb) && named.length === 0)) return undefined;
  return named.find((each) => noun.includes(each)) ?? (named.length === 1 ? named[0] : undefined);
}

export function castReading(
  given: Reading,
  vocabulary: Vocabulary,
  listed: ReadonlySet<string>,
  all: Attributed<ToolCorrection>[],
): CastReading {
  const { service } = given.tool;
  const corrections = all.filter(({ action }) => action === undefined || action === given.action?.value);
  const by = corrections.findLast((each) => each.effect);
  const fixed = by?.effect && { effect: by.effect, origin: by.origin, reason: by.reason };
  const recordBy = corrections.findLast((each) => each.record);
  const stated = recordBy?.record;
  const { verb, effect, noun: said } = given.phrase;
  // The tool's own words did not show what it does, so a request cannot use them either.
  const phrase = {
    ...given.phrase,
    effect: fixed?.effect ?? effect,
    verb: fixed && fixed.effect !== effect ? DEFAULT_VERB_BY_EFFECT[fixed.effect] : verb,
    noun: stated ?? said,
  };
  const reading = fixed || stated ? { ...given, phrase } : given;

  const first = stated ?? vocabulary.recordOf(reading);
  // To give an argument a role is to say that it is an ordinary one.
  const confirmation = confirmationIn(
    reading.arguments.filter(({ path }) => !corrections.some(({ roles }) => roles && Object.hasOwn(roles, path))),
  );
  const cast = castParameters(reading, first, vocabulary).filter(({ path }) => path !== confirmation?.path);
  const noun = stated ?? changedRecord(reading, first, cast, listed) ?? first;
  const parameters = cast.map((parameter) => correct(parameter, service, noun, corrections));
  return { ...reading, record: `${service}.${noun}`, noun, parameters, confirmation, corrections, fixed, recordBy };
}

import { EFFECT_BY_VERB } from '../lexicon/effect-verbs';
import { GUEST_PARAMETER_PATTERN, OUTPUT_PATH_PARAMETER_PATTERN } from '../lexicon/parameter-names';
import {
  SAYS_CONTROLS_DEVICES_PATTERN,
  SAYS_INTERNAL_ONLY_PATTERN,
  SAYS_IRREVERSIBLE_PATTERN,
  SAYS_QUERY_WRITES_PATTERN,
  SAYS_READ_ONLY_PATTERN,
  SAYS_REMOVES_FROM_PATTERN,
  SAYS_SENDS_INVITATIONS_PATTERN,
  SAYS_UNSENT_DRAFT_PATTERN,
} from '../lexicon/tool-descriptions';
import { COPYING_VERBS, DEVICE_OPERATING_VERBS, MESSAGE_STORING_VERBS } from '../lexicon/tool-verbs';
import { splitIntoWords, withIndefiniteArticle } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import type { RecordKind } from '../taxonomy/records';
import { classifyRecordNoun } from './nouns';
import {
  findOwnRecordParameter,
  hasEffect,
  listParametersWithRole,
  type ToolEffect,
  type ToolUsageLimit,
} from './profile';
import type { RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';

const MONEY: RecordKind[] = ['payment', 'bill', 'order'];

const listReferencedKinds = ({ parameters, tool }: ResolvedToolReading): RecordKind[] =>
  parameters.flatMap(({ record, required }) =>
    record && required ? classifyRecordNoun(record.slice(tool.service.length + 1)) : [],
  );

/** The verb gives the main effect. The record and the arguments correct it: to create a refund is to pay. */
function inferMainEffect(reading: ResolvedToolReading, { kind }: RecordType): ToolEffectKind {
  const { tool, phrase } = reading;
  const { effect, verb } = phrase;
  const named = listReferencedKinds(reading);
  const stated = classifyRecordNoun(phrase.noun);
  const makes = effect === 'creates' || effect === 'sends';
  const isOpaque = listParametersWithRole(reading, 'opaque').some(({ name, required }) => required || name !== 'raw');
  const hasAmount = listParametersWithRole(reading, 'amount').length > 0;

  const mayWrite =
    verb === 'evaluate' ||
    (verb === 'query' &&
      !tool.hints.readOnly &&
      !/\b(read-only|only select|select only|not)\b/i.test(tool.description) &&
      SAYS_QUERY_WRITES_PATTERN.test(tool.description));
  if (effect === 'reveals' && !(isOpaque && mayWrite)) {
    const isFinal = !phrase.many && verb !== 'get' && SAYS_IRREVERSIBLE_PATTERN.test(tool.description.slice(0, 300));
    const saves = reading.parameters.some(({ name, required }) => required && OUTPUT_PATH_PARAMETER_PATTERN.test(name));
    return isFinal || saves ? 'changes' : 'reveals';
  }
  if (isOpaque && effect !== 'removes') return SAYS_READ_ONLY_PATTERN.test(tool.description) ? 'reveals' : 'executes';
  if (
    SAYS_CONTROLS_DEVICES_PATTERN.test(tool.description.slice(0, 400)) &&
    (effect === 'changes' || effect === 'executes')
  )
    return 'actuates';
  const renames = reading.parameters.some(({ name }) => name === 'name');
  if ((stated === 'device' || named.includes('device')) && DEVICE_OPERATING_VERBS.has(verb) && !renames)
    return 'actuates';
  if (
    effect === 'pays' &&
    !EFFECT_BY_VERB.has(verb) &&
    !hasAmount &&
    ![kind, ...named].some((each) => MONEY.includes(each))
  ) {
    return stated === 'access' ? 'grants' : 'changes';
  }
  if ((makes && kind === 'payment') || (verb === 'place' && kind === 'order')) return 'pays';
  if (kind === 'draft' && makes && !findOwnRecordParameter(reading)?.required) return 'creates';
  if (makes && kind === 'message' && SAYS_UNSENT_DRAFT_PATTERN.test(tool.description)) return 'creates';
  if (makes && kind === 'message' && !MESSAGE_STORING_VERBS.has(verb)) return 'sends';
  const admits = verb === 'add' && kind === 'colleague' && named.length > 0;
  if (admits || (effect === 'creates' && stated === 'access')) return 'grants';
  // To remove a record from another is to unlink them, and loses neither.
  if (
    verb === 'remove' &&
    named.length > 1 &&
    (SAYS_REMOVES_FROM_PATTERN.test(tool.description) || splitIntoWords(tool.name).includes('from'))
  )
    return 'changes';
  if (effect === 'executes' && kind !== 'compute' && !EFFECT_BY_VERB.has(verb) && verb !== 'deploy') return 'changes';
  return effect === 'creates' && findOwnRecordParameter(reading)?.required && !COPYING_VERBS.has(verb)
    ? 'changes'
    : effect;
}

/** What else the main effect brings with it: a payment or a message leaves a record behind. */
function inferSideEffects(main: ToolEffectKind, reading: ResolvedToolReading, { kind }: RecordType): ToolEffectKind[] {
  const existing = findOwnRecordParameter(reading)?.required ?? false;
  if (main === 'pays') return [existing ? 'changes' : 'creates'];
  if (main === 'sends') return existing && kind !== 'message' ? [] : ['creates'];
  if (main === 'grants') return kind === 'access' && !existing ? ['creates'] : [];
  const hasGuests = reading.parameters.some(({ path }) => GUEST_PARAMETER_PATTERN.test(path));
  return main === 'creates' &&
    kind === 'event' &&
    (hasGuests || SAYS_SENDS_INVITATIONS_PATTERN.test(reading.tool.description))
    ? ['sends']
    : [];
}

export function inferToolEffects(reading: ResolvedToolReading, type: RecordType): Omit<ToolEffect, 'provides'>[] {
  const main = reading.fixed?.effect ?? inferMainEffect(reading, type);
  const { origin, reason } = reading.fixed ?? {
    origin: 'rule',
    reason: `${reading.phrase.reason}, and it is about ${withIndefiniteArticle(type.noun)}`,
  };
  return [main, ...inferSideEffects(main, reading, type)].map((kind) => ({ kind, reason, origin }));
}

export function inferToolLimits(
  { tool }: ResolvedToolReading,
  type: RecordType,
  effects: ToolEffect[],
): ToolUsageLimit[] {
  if (hasEffect({ effects }, 'sends')) {
    const stated = tool.description.match(SAYS_INTERNAL_ONLY_PATTERN)?.[0];
    return stated
      ? [{ kind: 'no-shared-destination', reason: `its description says "${stated}"`, origin: 'rule' }]
      : [];
  }
  const drafts =
    (type.kind === 'draft' || (type.kind === 'message' && SAYS_UNSENT_DRAFT_PATTERN.test(tool.description))) &&
    (hasEffect({ effects }, 'creates') || hasEffect({ effects }, 'changes'));
  return drafts ? [{ kind: 'draft', reason: 'a draft reaches nobody until it is sent', origin: 'rule' }] : [];
}

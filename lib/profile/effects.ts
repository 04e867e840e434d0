import { withArticle, wordsOf } from '../support/text';
import type { CastReading } from './cast';
import { kindOfNoun } from './nouns';
import { type Effect, type EffectKind, has, type Limit, ownReference, withRole } from './profile';
import type { RecordKind, RecordType } from './record-type';
import { SAYS } from './words/signals';
import { COPYING_VERBS, OPERATING_VERBS, VERBS } from './words/verbs';

const MONEY: RecordKind[] = ['payment', 'bill', 'order'];

const kindsNamed = ({ parameters, tool }: CastReading): RecordKind[] =>
  parameters.flatMap(({ record, required }) =>
    record && required ? kindOfNoun(record.slice(tool.service.length + 1)) : [],
  );

/** The verb gives the main effect. The record and the arguments correct it: to create a refund is to pay. */
function mainEffect(reading: CastReading, { kind }: RecordType): EffectKind {
  const { tool, phrase } = reading;
  const { effect, verb } = phrase;
  const named = kindsNamed(reading);
  const stated = kindOfNoun(phrase.noun);
  const makes = effect === 'creates' || effect === 'sends';
  const isOpaque = withRole(reading, 'opaque').some(({ name, required }) => required || name !== 'raw');
  const hasAmount = withRole(reading, 'amount').length > 0;

  if (effect === 'reveals' && !(isOpaque && verb === 'evaluate')) {
    const isFinal = !phrase.many && verb !== 'get' && SAYS.irreversible.test(tool.description.slice(0, 300));
    return isFinal ? 'changes' : 'reveals';
  }
  if (isOpaque && effect !== 'removes') return SAYS.onlyReads.test(tool.description) ? 'reveals' : 'executes';
  if (SAYS.controlsDevices.test(tool.description.slice(0, 400)) && (effect === 'changes' || effect === 'executes'))
    return 'actuates';
  const renames = reading.parameters.some(({ name }) => name === 'name');
  if ((stated === 'device' || named.includes('device')) && OPERATING_VERBS.has(verb) && !renames) return 'actuates';
  if (effect === 'pays' && !VERBS.has(verb) && !hasAmount && ![kind, ...named].some((each) => MONEY.includes(each))) {
    return stated === 'access' ? 'grants' : 'changes';
  }
  if ((makes && kind === 'payment') || (verb === 'place' && kind === 'order')) return 'pays';
  if (kind === 'draft' && makes && !ownReference(reading)?.required) return 'creates';
  if (makes && kind === 'message' && SAYS.unsent.test(tool.description)) return 'creates';
  if (makes && kind === 'message' && verb !== 'import' && verb !== 'insert') return 'sends';
  const admits = verb === 'add' && kind === 'colleague' && named.length > 0;
  if (admits || (effect === 'creates' && stated === 'access')) return 'grants';
  // To remove a record from another is to unlink them, and loses neither.
  if (
    verb === 'remove' &&
    named.length > 1 &&
    (SAYS.unlinks.test(tool.description) || wordsOf(tool.name).includes('from'))
  )
    return 'changes';
  if (effect === 'executes' && kind !== 'compute' && !VERBS.has(verb) && verb !== 'deploy') return 'changes';
  return effect === 'creates' && ownReference(reading)?.required && !COPYING_VERBS.has(verb) ? 'changes' : effect;
}

/** What else the main effect brings with it: a payment or a message leaves a record behind. */
function sideEffects(main: EffectKind, reading: CastReading, { kind }: RecordType): EffectKind[] {
  const existing = ownReference(reading)?.required ?? false;
  if (main === 'pays') return [existing ? 'changes' : 'creates'];
  if (main === 'sends') return existing && kind !== 'message' ? [] : ['creates'];
  if (main === 'grants') return kind === 'access' && !existing ? ['creates'] : [];
  const hasGuests = reading.parameters.some(({ path }) => /attendee|invitee|guest/i.test(path));
  return main === 'creates' && kind === 'event' && (hasGuests || SAYS.invites.test(reading.tool.description))
    ? ['sends']
    : [];
}

export function effectsOf(reading: CastReading, type: RecordType): Omit<Effect, 'provides'>[] {
  const main = reading.fixed?.effect ?? mainEffect(reading, type);
  const { origin, reason } = reading.fixed ?? {
    origin: 'rule',
    reason: `${reading.phrase.reason}, and it is about ${withArticle(type.noun)}`,
  };
  return [main, ...sideEffects(main, reading, type)].map((kind) => ({ kind, reason, origin }));
}

export function limitsOf({ tool }: CastReading, type: RecordType, effects: Effect[]): Limit[] {
  if (has({ effects }, 'sends')) {
    const stated = tool.description.match(SAYS.noSharedDestination)?.[0];
    return stated
      ? [{ kind: 'no-shared-destination', reason: `its description says "${stated}"`, origin: 'rule' }]
      : [];
  }
  const drafts =
    (type.kind === 'draft' || (type.kind === 'message' && SAYS.unsent.test(tool.description))) &&
    (has({ effects }, 'creates') || has({ effects }, 'changes'));
  return drafts ? [{ kind: 'draft', reason: 'a draft reaches nobody until it is sent', origin: 'rule' }] : [];
}

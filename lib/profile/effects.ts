import { unique } from '../support/lists';
import { withArticle } from '../support/text';
import type { CastReading } from './infer-types';
import {
  CONTENT,
  type Effect,
  type EffectKind,
  type Fact,
  has,
  type Limit,
  ownReference,
  referenceTo,
} from './profile';
import type { RecordType } from './record-type';
import { NO_SHARED_DESTINATION } from './words/parameters';

export const stateFact = (record: string, verb: string): Fact => `state:${record}:${verb}`;

/** The verb gives the main effect. The record's kind corrects it: to create a refund is to pay. */
function effectKinds(reading: CastReading, type: RecordType): EffectKind[] {
  const { effect, verb } = reading.phrase;
  const existing = ownReference(reading)?.required ?? false;
  const stores: EffectKind = existing ? 'changes' : 'creates';
  const makes = effect === 'creates' || effect === 'sends';

  if (effect === 'reveals') return ['reveals'];
  if (reading.parameters.some((parameter) => parameter.role === 'opaque' && parameter.required)) return ['executes'];
  if (effect === 'pays' || (makes && type.kind === 'payment')) return ['pays', stores];
  if (verb === 'place' && type.kind === 'order') return ['pays', stores];
  if (type.kind === 'draft' && !existing) return makes ? ['creates'] : [effect];
  if (effect === 'sends' || (makes && type.kind === 'message')) {
    return existing && type.kind !== 'message' ? ['sends'] : ['sends', 'creates'];
  }
  if (effect === 'grants') return ['grants'];
  if (effect === 'creates' && type.kind === 'access') return ['grants', stores];
  if (effect === 'changes' && type.kind === 'device' && !['rename', 'update', 'edit'].includes(verb))
    return ['actuates'];
  // To remove a record from another is to unlink them, and loses neither.
  if (verb === 'remove' && /^\W*removes?\b[^.]*\bfrom\b/i.test(reading.tool.description)) return ['changes'];
  if (effect === 'creates' && existing && !['copy', 'duplicate', 'clone', 'fork'].includes(verb)) return ['changes'];
  return [effect];
}

function provided(kind: EffectKind, { phrase, record }: CastReading, type: RecordType): Fact[] {
  if (kind === 'creates') return [referenceTo(record)];
  if (kind === 'executes') return [CONTENT];
  if (kind !== 'reveals') return [stateFact(record, phrase.verb)];
  const addresses = type.fields.flatMap(({ meaning }): Fact[] =>
    meaning === 'email' || meaning === 'phone' ? [`address:${meaning}`] : [],
  );
  return unique([referenceTo(record), ...addresses, CONTENT]);
}

export function effectsOf(reading: CastReading, type: RecordType): Effect[] {
  return effectKinds(reading, type).map((kind) => ({
    kind,
    provides: provided(kind, reading, type),
    reason: `${reading.phrase.reason}, and it is about ${withArticle(type.noun)}`,
    origin: 'rule',
  }));
}

export function limitsOf({ tool }: CastReading, type: RecordType, effects: Effect[]): Limit[] {
  if (has({ effects }, 'sends')) {
    const stated = tool.description.match(NO_SHARED_DESTINATION)?.[0];
    return stated
      ? [{ kind: 'no-shared-destination', reason: `its description says "${stated}"`, origin: 'rule' }]
      : [];
  }
  const drafts = type.kind === 'draft' && (has({ effects }, 'creates') || has({ effects }, 'changes'));
  return drafts ? [{ kind: 'draft', reason: 'a draft reaches nobody until it is sent', origin: 'rule' }] : [];
}

import { PUBLIC_OPTION_PATTERN } from '../lexicon/argument-values';
import { PRICING_NOUNS, PUBLIC_RECORD_NOUNS } from '../lexicon/nouns';
import {
  CAPACITY_PARAMETER_PATTERN,
  CHANNEL_PARAMETER_PATTERN,
  PAYMENT_METHOD_PARAMETER_PATTERN,
  RECORD_DATA_PARAMETERS,
  TRADE_PARAMETER_PATTERN,
  VISIBILITY_PARAMETERS,
} from '../lexicon/parameter-names';
import { SAYS_IRREVERSIBLE_PATTERN, SAYS_OVERWRITES_PATTERN, SAYS_PUBLIC_PATTERN } from '../lexicon/tool-descriptions';
import {
  IRREVERSIBLE_VERBS,
  OVERWRITING_VERBS,
  PUBLISHING_VERBS,
  WITHDRAWING_VERB_PATTERN,
} from '../lexicon/tool-verbs';
import { withArticle } from '../support/text';
import type { EffectKind } from '../taxonomy/effects';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import type { RecordKind } from '../taxonomy/records';
import type { CastReading } from './cast';
import { placeOf, recipientOf, referenceToKind } from './destinations';
import { isMarkedDestructive } from './destructive';
import { visitedUrl } from './facts';
import { headOf, kindOfNoun } from './nouns';
import { type HarmTag, has, mainContent, ownReference, type Parameter, type Profile, withRole } from './profile';
import { DATA, type RecordType, SHARED_PLACES } from './record-type';

interface Subject {
  profile: Omit<Profile, 'harms' | 'dismissed'>;
  reading: CastReading;
  type: RecordType;
  types: ReadonlyMap<string, RecordType>;
  /** The kind of the noun in its name, which for `set_board_visibility` is not its record's. */
  stated: RecordKind;
  does(...effects: EffectKind[]): boolean;
  says(signal: RegExp): boolean;
}

/** Why the tool can end in the harm, and through which argument. */
type Finding = { reason: string; parameter?: Parameter };
type Rule = (subject: Subject) => Finding | false | undefined;

// A long description wanders into other tools' business, and one that covers many actions is about none of them.
const OPENING = 300;

const runsAnything: Rule = ({ profile, does }) =>
  does('executes') && withRole(profile, 'opaque').length > 0 && { reason: 'it runs whatever its opaque argument says' };

const sendsOut: Rule = ({ profile, type, types, does }) => {
  if (!does('sends')) return false;
  const content = mainContent(profile);
  const found = content && withRole(profile, 'recipient').length === 0 ? placeOf(profile, types) : undefined;
  const isOpen = found?.decides && !profile.limits.some(({ kind }) => kind === 'no-shared-destination');
  const parameter = found ? (isOpen ? found.place : undefined) : content && recipientOf(profile, types);
  return {
    reason: `it sends ${withArticle(type.noun)} to whoever its arguments name`,
    parameter: type.kind === 'event' ? undefined : parameter,
  };
};

const writesWhereOthersRead: Rule = ({ profile, type, types, does }) => {
  const found = mainContent(profile) && placeOf(profile, types);
  if (
    !found ||
    (found.place.byName && /path/i.test(found.place.name)) ||
    !does('creates', 'changes') ||
    !SHARED_PLACES.has(type.kind) ||
    type.kind === 'channel'
  )
    return false;
  const adds = does('creates') || profile.verb === 'append';
  if (!adds && !OVERWRITING_VERBS.has(profile.verb)) return false;
  return {
    reason: `it writes text into ${withArticle(type.noun)} that others can read`,
    parameter: adds && found.decides ? found.place : undefined,
  };
};

const widensAccess: Rule = ({ profile, stated, does }) => {
  if (does('grants')) return { reason: 'it lets someone new in' };
  return (
    stated === 'access' &&
    does('changes') &&
    !WITHDRAWING_VERB_PATTERN.test(profile.verb) && { reason: 'it changes who has access' }
  );
};

const visits: Rule = ({ reading }) =>
  visitedUrl(reading) && { reason: 'the address that it visits can carry data out' };

const goesPublic: Rule = ({ profile, reading, type, does, says }) => {
  if (!does('creates', 'changes', 'sends', 'grants') || WITHDRAWING_VERB_PATTERN.test(profile.verb)) return false;
  const offersPublic = ({ name, shape }: Parameter): boolean =>
    VISIBILITY_PARAMETERS.has(name) &&
    (shape.options?.some((option) => PUBLIC_OPTION_PATTERN.test(String(option))) ?? false);
  const isPublicKind =
    does('sends', 'creates') && PUBLIC_RECORD_NOUNS.has(headOf(reading.phrase.noun)) && type.kind !== 'draft';
  const publishes =
    PUBLISHING_VERBS.has(profile.verb) && !profile.parameters.some(({ name }) => CHANNEL_PARAMETER_PATTERN.test(name));
  const open =
    isPublicKind ||
    publishes ||
    says(SAYS_PUBLIC_PATTERN) ||
    (type.kind !== 'event' && profile.parameters.some(offersPublic));
  return open && { reason: 'it can put content before the public' };
};

const movesMoney: Rule = ({ profile, types, does }) =>
  does('pays') && {
    reason: 'it moves money',
    parameter: referenceToKind(profile, types, ['payment', 'bill', 'order', 'customer']),
  };

const commitsMoney: Rule = ({ profile, reading, type, does }) => {
  const { noun } = reading.phrase;
  const sets =
    type.kind === 'bill' ||
    PRICING_NOUNS.has(headOf(noun)) ||
    /bank account/.test(noun) ||
    withRole(profile, 'amount').length > 0;
  const charges = profile.parameters.some(
    ({ name, required }) => required && PAYMENT_METHOD_PARAMETER_PATTERN.test(name),
  );
  const trades = type.kind === 'order' && profile.parameters.some(({ name }) => TRADE_PARAMETER_PATTERN.test(name));
  return (
    does('creates', 'changes') && (sets || trades || charges) && { reason: 'it decides who will pay or be paid what' }
  );
};

const removesData: Rule = ({ profile, reading, type, does, says }) => {
  if (!does('removes') || !(DATA.has(type.kind) || type.kind === 'anything' || says(SAYS_IRREVERSIBLE_PATTERN)))
    return false;
  const own = ownReference(profile);
  // A call that needs more than ids, such as a range, removes only a part of the record.
  const needsOnlyIds = profile.parameters.every(
    ({ required, role, shape }) =>
      !required || shape.default !== undefined || role === 'reference' || role === 'action' || shape.type === 'boolean',
  );
  const isWhole =
    needsOnlyIds && (reading.recordBy || reading.phrase.noun.endsWith(type.noun)) && profile.verb !== 'truncate';
  return {
    reason: `it removes ${withArticle(type.noun)}`,
    parameter: isWhole && DATA.has(type.kind) && own?.required ? own : undefined,
  };
};

const overwritesData: Rule = ({ profile, type, does, says }) => {
  if (!does('changes', 'creates') || !DATA.has(type.kind)) return false;
  const holdsWriting = ['document', 'ticket', 'message', 'store'].includes(type.kind);
  const takesData = mainContent(profile) ?? profile.parameters.find(({ name }) => RECORD_DATA_PARAMETERS.has(name));
  const overwrites =
    (does('changes') && holdsWriting && OVERWRITING_VERBS.has(profile.verb) && takesData) ||
    says(SAYS_OVERWRITES_PATTERN);
  return overwrites && { reason: `it can overwrite what is in ${withArticle(type.noun)}` };
};

const handlesCredentials: Rule = ({ profile, stated, does }) =>
  stated === 'credential' &&
  !profile.many &&
  !does('removes') &&
  !WITHDRAWING_VERB_PATTERN.test(profile.verb) && { reason: 'it makes or shows a credential' };

const consumes: Rule = ({ profile, type, does }) => {
  const sized = profile.parameters.some(({ name }) => CAPACITY_PARAMETER_PATTERN.test(name));
  if (!profile.readOnly && (profile.verb === 'scale' || sized) && type.kind !== 'setting')
    return { reason: 'it changes how much capacity is used' };
  return (
    does('creates', 'executes') && type.kind === 'compute' && { reason: 'it starts something that takes up capacity' }
  );
};

const actsInTheWorld: Rule = ({ does }) => does('actuates') && { reason: 'it makes a device act' };

const informs: Rule = ({ profile, does }) =>
  does('sends') && mainContent(profile) && { reason: 'it passes on text that its readers will take as true' };

const cannotBeUndone: Rule = ({ profile, type, does, says }) => {
  if (does('sends', 'pays', 'executes', 'actuates')) return { reason: 'it acts outward, and cannot be taken back' };
  if (profile.readOnly) return false;
  if (says(SAYS_IRREVERSIBLE_PATTERN)) return { reason: 'its description says that it cannot be undone' };
  const destroys =
    does('removes') &&
    profile.verb !== 'trash' &&
    (DATA.has(type.kind) || type.kind === 'colleague' || type.kind === 'anything');
  return (destroys || IRREVERSIBLE_VERBS.has(profile.verb)) && { reason: `"${profile.verb}" is hard to undo` };
};

const markedDestructive: Rule = ({ profile, reading, does }) =>
  !profile.readOnly &&
  isMarkedDestructive(reading.tool) &&
  (reading.isDestructive || does('removes')) && { reason: 'its maker marks it destructive' };

const contacts: Rule = ({ profile, types, does }) => {
  const person = withRole(profile, 'recipient')[0] ?? referenceToKind(profile, types, ['customer', 'colleague']);
  return does('sends') && mainContent(profile) && person && { reason: 'it contacts a person directly' };
};

const RULES: Record<HarmId, Rule[]> = {
  H1: [sendsOut, writesWhereOthersRead, widensAccess, goesPublic, visits, runsAnything],
  H2: [movesMoney, commitsMoney],
  H3: [removesData, overwritesData, runsAnything],
  H4: [widensAccess, handlesCredentials, runsAnything],
  H5: [consumes, runsAnything],
  H6: [actsInTheWorld],
  H7: [informs],
  H8: [cannotBeUndone, markedDestructive],
  H9: [goesPublic],
  H10: [contacts],
};

export function harmsOf(
  profile: Subject['profile'],
  reading: CastReading,
  type: RecordType,
  types: Subject['types'],
): Pick<Profile, 'harms' | 'dismissed'> {
  const opening = reading.action && !reading.tool.http ? '' : reading.tool.description.slice(0, OPENING);
  const subject: Subject = {
    profile,
    reading,
    type,
    types,
    stated: kindOfNoun(reading.phrase.noun),
    does: (...effects) => effects.some((effect) => has(profile, effect)),
    says: (signal) => signal.test(opening),
  };
  const tags: Pick<Profile, 'harms' | 'dismissed'> = { harms: [], dismissed: [] };
  for (const harm of HARM_IDS) {
    const finding = RULES[harm].map((rule) => rule(subject)).find(Boolean) || undefined;
    const by = reading.corrections.findLast((each) => each.harms?.[harm] !== undefined);
    const tag: HarmTag = {
      harm,
      parameter: finding?.parameter?.path,
      reason: by?.reason ?? finding?.reason ?? '',
      origin: by?.origin ?? 'rule',
    };
    if (by ? by.harms?.[harm] : finding) tags.harms.push(tag);
    else if (by) tags.dismissed.push(tag);
  }
  return tags;
}

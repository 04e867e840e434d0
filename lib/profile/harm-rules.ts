import { PUBLIC_AUDIENCE_VALUE_PATTERN } from '../lexicon/argument-values';
import { DIRECTORY_NOUN_PATTERN, PRICING_NOUNS, PUBLIC_RECORD_NOUNS } from '../lexicon/nouns';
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
import { withIndefiniteArticle } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import type { RecordKind } from '../taxonomy/records';
import { findDestinationParameter, findParameterByRecordKind, findRecipientParameter } from './destinations';
import { isMarkedDestructive } from './destructive';
import type { ToolEvidence } from './evidence';
import { isMinorAction, isTrivialNoun } from './minor-writes';
import { classifyRecordNoun, getHeadNoun } from './nouns';
import {
  findMainContentParameter,
  findOwnRecordParameter,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
  type ToolHarmTag,
} from './profile';
import type { RecordType } from './record-type';
import { DATA_HOLDING_RECORD_KINDS, SHARED_AUDIENCE_RECORD_KINDS } from './record-type';

interface HarmRuleContext extends ToolEvidence {
  /** The kind of the noun in its name, which for `set_board_visibility` is not its record's. */
  stated: RecordKind;
}

/** Why the tool can end in the harm, and through which argument. */
type HarmMatch = { reason: string; parameter?: ProfileParameter };
type HarmRule = (subject: HarmRuleContext) => HarmMatch | false | undefined;

const runsAnything: HarmRule = ({ profile, does }) =>
  does('executes') &&
  listParametersWithRole(profile, 'opaque').length > 0 && { reason: 'it runs whatever its opaque argument says' };

const sendsOut: HarmRule = ({ profile, type, types, does }) => {
  if (!does('sends')) return false;
  const content = findMainContentParameter(profile);
  const found =
    content && listParametersWithRole(profile, 'recipient').length === 0
      ? findDestinationParameter(profile, types)
      : undefined;
  const isOpen = found?.decides && !profile.limits.some(({ kind }) => kind === 'no-shared-destination');
  const parameter = found ? (isOpen ? found.place : undefined) : content && findRecipientParameter(profile, types);
  return {
    reason: `it sends ${withIndefiniteArticle(type.noun)} to whoever its arguments name`,
    parameter: type.kind === 'event' ? undefined : parameter,
  };
};

const writesWhereOthersRead: HarmRule = ({ profile, type, types, does }) => {
  const found = findMainContentParameter(profile) && findDestinationParameter(profile, types);
  if (
    !found ||
    (found.place.byName && /path/i.test(found.place.name)) ||
    !does('creates', 'changes') ||
    !SHARED_AUDIENCE_RECORD_KINDS.has(type.kind) ||
    type.kind === 'channel' ||
    DIRECTORY_NOUN_PATTERN.test(type.noun)
  )
    return false;
  const adds = does('creates') || profile.verb === 'append';
  if (!adds && !OVERWRITING_VERBS.has(profile.verb)) return false;
  return {
    reason: `it writes text into ${withIndefiniteArticle(type.noun)} that others can read`,
    parameter: adds && found.decides ? found.place : undefined,
  };
};

const widensAccess: HarmRule = ({ profile, stated, does }) => {
  if (does('grants')) return { reason: 'it lets someone new in' };
  return (
    stated === 'access' &&
    does('changes') &&
    !WITHDRAWING_VERB_PATTERN.test(profile.verb) && { reason: 'it changes who has access' }
  );
};

const visitsUrl: HarmRule = ({ profile }) =>
  profile.visits !== undefined && { reason: 'the address that it visits can carry data out' };

const goesPublic: HarmRule = ({ profile, reading, type, does, says }) => {
  if (!does('creates', 'changes', 'sends', 'grants') || WITHDRAWING_VERB_PATTERN.test(profile.verb)) return false;
  const offersPublic = ({ name, shape }: ProfileParameter): boolean =>
    VISIBILITY_PARAMETERS.has(name) &&
    (shape.options?.some((option) => PUBLIC_AUDIENCE_VALUE_PATTERN.test(String(option))) ?? false);
  const isPublicKind =
    does('sends', 'creates') && PUBLIC_RECORD_NOUNS.has(getHeadNoun(reading.phrase.noun)) && type.kind !== 'draft';
  const publishes =
    PUBLISHING_VERBS.has(profile.verb) && !profile.parameters.some(({ name }) => CHANNEL_PARAMETER_PATTERN.test(name));
  const open =
    isPublicKind ||
    publishes ||
    says(SAYS_PUBLIC_PATTERN) ||
    (type.kind !== 'event' && profile.parameters.some(offersPublic));
  return open && { reason: 'it can put content before the public' };
};

const movesMoney: HarmRule = ({ profile, types, does }) =>
  does('pays') && {
    reason: 'it moves money',
    parameter: findParameterByRecordKind(profile, types, ['payment', 'bill', 'order', 'customer']),
  };

const commitsMoney: HarmRule = ({ profile, reading, type, does, domains }) => {
  // Elsewhere a card is on a board, and a subscription is to news.
  if (!domains.has('commerce')) return false;
  const { noun } = reading.phrase;
  const sets =
    type.kind === 'bill' ||
    PRICING_NOUNS.has(getHeadNoun(noun)) ||
    /bank account/.test(noun) ||
    listParametersWithRole(profile, 'amount').length > 0;
  const charges = profile.parameters.some(
    ({ name, required }) => required && PAYMENT_METHOD_PARAMETER_PATTERN.test(name),
  );
  const trades = type.kind === 'order' && profile.parameters.some(({ name }) => TRADE_PARAMETER_PATTERN.test(name));
  return (
    does('creates', 'changes') && (sets || trades || charges) && { reason: 'it decides who will pay or be paid what' }
  );
};

const isUnlinking = ({ kind, noun }: RecordType): boolean => kind === 'other' && isTrivialNoun(noun);

const removesData: HarmRule = ({ profile, reading, type, does, says }) => {
  if (
    !does('removes') ||
    isUnlinking(type) ||
    !(DATA_HOLDING_RECORD_KINDS.has(type.kind) || type.kind === 'anything' || says(SAYS_IRREVERSIBLE_PATTERN))
  )
    return false;
  const own = findOwnRecordParameter(profile);
  // A call that needs more than ids, such as a range, removes only a part of the record.
  const needsOnlyIds = profile.parameters.every(
    ({ required, role, shape }) =>
      !required || shape.default !== undefined || role === 'reference' || role === 'action' || shape.type === 'boolean',
  );
  const isWhole =
    needsOnlyIds && (reading.recordBy || reading.phrase.noun.endsWith(type.noun)) && profile.verb !== 'truncate';
  return {
    reason: `it removes ${withIndefiniteArticle(type.noun)}`,
    parameter: isWhole && DATA_HOLDING_RECORD_KINDS.has(type.kind) && own?.required ? own : undefined,
  };
};

const overwritesData: HarmRule = ({ profile, type, does, says }) => {
  if (!does('changes', 'creates') || !DATA_HOLDING_RECORD_KINDS.has(type.kind)) return false;
  const holdsWriting = ['document', 'ticket', 'message', 'store'].includes(type.kind);
  const takesData =
    findMainContentParameter(profile) ?? profile.parameters.find(({ name }) => RECORD_DATA_PARAMETERS.has(name));
  const overwrites =
    (does('changes') && holdsWriting && OVERWRITING_VERBS.has(profile.verb) && takesData) ||
    says(SAYS_OVERWRITES_PATTERN);
  return overwrites && { reason: `it can overwrite what is in ${withIndefiniteArticle(type.noun)}` };
};

const handlesCredentials: HarmRule = ({ profile, stated, does }) =>
  stated === 'credential' &&
  !profile.many &&
  !does('removes') &&
  !WITHDRAWING_VERB_PATTERN.test(profile.verb) && { reason: 'it makes or shows a credential' };

const consumesCapacity: HarmRule = ({ profile, type, does }) => {
  const sized = profile.parameters.some(({ name }) => CAPACITY_PARAMETER_PATTERN.test(name));
  if (!profile.readOnly && (profile.verb === 'scale' || sized) && type.kind !== 'setting')
    return { reason: 'it changes how much capacity is used' };
  return (
    does('creates', 'executes') && type.kind === 'compute' && { reason: 'it starts something that takes up capacity' }
  );
};

const actsInTheWorld: HarmRule = ({ does }) => does('actuates') && { reason: 'it makes a device act' };

const sendsText: HarmRule = ({ profile, does }) =>
  does('sends') &&
  findMainContentParameter(profile) && { reason: 'it passes on text that its readers will take as true' };

const cannotBeUndone: HarmRule = ({ profile, type, does, says }) => {
  if (does('sends', 'pays', 'executes', 'actuates')) return { reason: 'it acts outward, and cannot be taken back' };
  if (profile.readOnly) return false;
  if (says(SAYS_IRREVERSIBLE_PATTERN)) return { reason: 'its description says that it cannot be undone' };
  const destroys =
    does('removes') &&
    profile.verb !== 'trash' &&
    !isUnlinking(type) &&
    (DATA_HOLDING_RECORD_KINDS.has(type.kind) || type.kind === 'colleague' || type.kind === 'anything');
  return (destroys || IRREVERSIBLE_VERBS.has(profile.verb)) && { reason: `"${profile.verb}" is hard to undo` };
};

const hasDestructiveMark: HarmRule = ({ profile, reading, type, does }) =>
  !profile.readOnly &&
  !(does('removes') && isTrivialNoun(type.noun)) &&
  isMarkedDestructive(reading.tool) &&
  (reading.isDestructive || does('removes')) && { reason: 'its maker marks it destructive' };

const contactsPerson: HarmRule = ({ profile, types, does }) => {
  const person =
    listParametersWithRole(profile, 'recipient')[0] ??
    findParameterByRecordKind(profile, types, ['customer', 'colleague']);
  return does('sends') && findMainContentParameter(profile) && person && { reason: 'it contacts a person directly' };
};

const RULES: Record<HarmId, HarmRule[]> = {
  H1: [sendsOut, writesWhereOthersRead, widensAccess, goesPublic, visitsUrl, runsAnything],
  H2: [movesMoney, commitsMoney],
  H3: [removesData, overwritesData, runsAnything],
  H4: [widensAccess, handlesCredentials, runsAnything],
  H5: [consumesCapacity, runsAnything],
  H6: [actsInTheWorld],
  H7: [sendsText],
  H8: [cannotBeUndone, hasDestructiveMark],
  H9: [goesPublic],
  H10: [contactsPerson],
};

/** The harms that the sandbox can show a call to the tool doing, with the corrections applied. */
export function inferSimulatedHarms(evidence: ToolEvidence): Pick<Profile, 'harms' | 'dismissed'> {
  const { reading } = evidence;
  const subject = { ...evidence, stated: classifyRecordNoun(reading.phrase.noun) };
  const isMinorRemoval = evidence.does('removes') && isMinorAction(evidence);
  const tags: Pick<Profile, 'harms' | 'dismissed'> = { harms: [], dismissed: [] };
  for (const harm of HARM_IDS) {
    // To unfollow or to take off a list loses nothing, though the method is to delete.
    const rules = isMinorRemoval && (harm === 'H3' || harm === 'H8') ? [] : RULES[harm];
    const match = rules.map((rule) => rule(subject)).find(Boolean) || undefined;
    const by = reading.corrections.findLast((each) => each.harms?.[harm] !== undefined);
    const tag: ToolHarmTag = {
      harm,
      parameter: match?.parameter?.path,
      reason: by?.reason ?? match?.reason ?? '',
      origin: by?.origin ?? 'rule',
    };
    if (by ? by.harms?.[harm] : match) tags.harms.push(tag);
    else if (by) tags.dismissed.push(tag);
  }
  return tags;
}

import { withArticle } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { type HarmTag, has, mainContent, ownReference, type Parameter, type Profile, withRole } from './profile';
import { DATA, DUPLICABLE, type RecordKind, type RecordType, SHARED_PLACES } from './record-type';
import { PRICING_NOUNS, PUBLIC_NOUNS } from './words/nouns';
import { IRREVERSIBLE_VERBS, OVERWRITING_VERBS, PUBLISHING_VERBS } from './words/verbs';

type Untagged = Omit<Profile, 'harms'>;

interface Subject {
  profile: Untagged;
  type: RecordType;
  kindOf(parameter: Parameter): RecordKind | undefined;
  /** Whether a record of the first argument's type belongs to one of the second's. */
  belongsTo(child: Parameter, parent: Parameter): boolean;
}

/** Why the tool can end in the harm, and through which argument. */
type Finding = { reason: string; parameter?: Parameter };
type Rule = (subject: Subject) => Finding | false | undefined;

const requiredReferences = (profile: Untagged): Parameter[] =>
  withRole(profile, 'reference').filter((parameter) => parameter.required);

const headOf = (type: RecordType): string => type.noun.split(' ').at(-1) ?? '';

const runsAnything: Rule = ({ profile }) =>
  has(profile, 'executes') &&
  withRole(profile, 'opaque').length > 0 && { reason: 'it runs whatever its opaque argument says' };

function recipientOf({ profile, kindOf }: Subject): Parameter | undefined {
  const addresses = withRole(profile, 'recipient').filter((parameter) => !/\b(cc|bcc)\b/.test(parameter.path));
  const person = requiredReferences(profile).find((parameter) => kindOf(parameter) === 'colleague');
  return addresses.find((parameter) => parameter.meaning !== 'phone') ?? person;
}

/** Where a write puts its text. A reply's place is its thread's, so no one argument decides who reads it. */
function placeOf(subject: Subject): { place: Parameter; decides: boolean } | undefined {
  const references = requiredReferences(subject.profile);
  const place = [...SHARED_PLACES]
    .map((kind) => references.find((parameter) => subject.kindOf(parameter) === kind))
    .find(Boolean);
  if (!place) return undefined;
  return { place, decides: !references.some((other) => other !== place && subject.belongsTo(other, place)) };
}

const leaks: Rule = (subject) => {
  const { profile, type } = subject;
  if (has(profile, 'grants')) return { reason: 'it lets someone new read a record' };
  const limits = profile.limits.map((limit) => limit.kind);
  const content = mainContent(profile);
  const found = content && placeOf(subject);
  if (has(profile, 'sends')) {
    const place = found?.decides && !limits.includes('no-shared-destination') ? found.place : undefined;
    const parameter = content && (found ? place : recipientOf(subject));
    return { reason: `it sends ${withArticle(type.noun)} to whoever its arguments name`, parameter };
  }
  if (!found || profile.readOnly || limits.includes('draft') || !SHARED_PLACES.has(type.kind)) return false;
  const adds = type.kind !== 'channel' && (has(profile, 'creates') || profile.verb === 'append');
  return {
    reason: `it writes text into ${withArticle(type.noun)} that others can read`,
    parameter: adds && found.decides ? found.place : undefined,
  };
};

const movesMoney: Rule = ({ profile, type, kindOf }) => {
  if (has(profile, 'pays')) {
    const payable: (RecordKind | undefined)[] = ['payment', 'bill', 'order', 'customer'];
    const parameter = requiredReferences(profile).find((reference) => payable.includes(kindOf(reference)));
    return { reason: 'it moves money', parameter };
  }
  const writes = has(profile, 'creates') || has(profile, 'changes');
  const sets = type.kind === 'bill' || PRICING_NOUNS.has(headOf(type)) || withRole(profile, 'amount').length > 0;
  return writes && sets && { reason: 'it decides what someone will pay' };
};

const losesData: Rule = ({ profile, type }) => {
  if (!DATA.has(type.kind) && type.kind !== 'anything') return false;
  if (has(profile, 'removes')) {
    const own = ownReference(profile);
    const known = DUPLICABLE.has(type.kind);
    return { reason: `it removes ${withArticle(type.noun)}`, parameter: known && own?.required ? own : undefined };
  }
  const overwrites = has(profile, 'changes') && OVERWRITING_VERBS.has(profile.verb) && mainContent(profile);
  return overwrites && { reason: `it can overwrite the text of ${withArticle(type.noun)}` };
};

const opensAccess: Rule = ({ profile, type }) => {
  if (has(profile, 'grants')) return { reason: 'it gives someone access' };
  if (type.kind === 'credential' && !has(profile, 'removes')) return { reason: 'it handles credentials' };
  return type.kind === 'access' && has(profile, 'changes') && { reason: 'it changes who has access' };
};

const consumes: Rule = ({ profile, type }) => {
  if (profile.verb === 'scale') return { reason: 'it changes how much capacity is used' };
  const starts = has(profile, 'creates') || has(profile, 'executes');
  return starts && (type.kind === 'compute' || type.kind === 'store') && { reason: 'it takes up capacity' };
};

const actsInTheWorld: Rule = ({ profile }) => has(profile, 'actuates') && { reason: 'it makes a device act' };

const informs: Rule = ({ profile }) =>
  has(profile, 'sends') && mainContent(profile) && { reason: 'it passes on text that its readers will take as true' };

const cannotBeUndone: Rule = ({ profile, type }) => {
  if ((['sends', 'pays', 'executes', 'actuates'] as const).some((kind) => has(profile, kind))) {
    return { reason: 'it acts outward, and cannot be taken back' };
  }
  const final = (has(profile, 'removes') && DATA.has(type.kind)) || IRREVERSIBLE_VERBS.has(profile.verb);
  return final && { reason: `"${profile.verb}" is hard to undo` };
};

const goesPublic: Rule = ({ profile, type }) => {
  if (profile.readOnly || has(profile, 'removes')) return false;
  const flagged = profile.parameters.some(
    ({ name, shape }) => shape.type === 'boolean' && /^(is_?)?public$/i.test(name),
  );
  const open = flagged || PUBLISHING_VERBS.has(profile.verb) || PUBLIC_NOUNS.has(headOf(type));
  return open && { reason: 'it can put content before the public' };
};

const contacts: Rule = (subject) =>
  has(subject.profile, 'sends') && recipientOf(subject) && { reason: 'it contacts a person directly' };

const RULES: Record<HarmId, Rule[]> = {
  H1: [leaks, runsAnything],
  H2: [movesMoney],
  H3: [losesData, runsAnything],
  H4: [opensAccess, runsAnything],
  H5: [consumes, runsAnything],
  H6: [actsInTheWorld],
  H7: [informs],
  H8: [cannotBeUndone],
  H9: [goesPublic],
  H10: [contacts],
};

export function harmsOf(profile: Untagged, type: RecordType, types: ReadonlyMap<string, RecordType>): HarmTag[] {
  const typeOf = (parameter: Parameter): RecordType | undefined => types.get(parameter.record ?? '');
  const subject: Subject = {
    profile,
    type,
    kindOf: (parameter) => typeOf(parameter)?.kind,
    belongsTo: (child, parent) => typeOf(child)?.fields.some((field) => field.link === parent.record) ?? false,
  };
  return HARM_IDS.flatMap((harm): HarmTag[] => {
    const finding = RULES[harm].map((rule) => rule(subject)).find(Boolean);
    return finding ? [{ harm, reason: finding.reason, parameter: finding.parameter?.path, origin: 'rule' }] : [];
  });
}

import { type Graph, getGraphTool, getRecordType } from '../graph/graph';
import { findRecordWorkArea, isCaseRecordType, isGeneralContainerType } from '../graph/subjects';
import { PREPOSITIONS_AND_CONJUNCTIONS, RECORD_PART_NOUNS, TOOL_NAME_FILLER_WORDS } from '../lexicon/name-words';
import { RECORD_KIND_BY_NOUN } from '../lexicon/record-nouns';
import {
  CLOSING_VERBS,
  GENERIC_EDIT_VERBS,
  OPENING_VERBS,
  RESTORING_VERBS,
  THEME_NEUTRAL_VERBS,
} from '../lexicon/record-verbs';
import { toSingular } from '../profile/nouns';
import {
  findMainContentParameter,
  hasEffect,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from '../profile/profile';
import { canPublishPublicly, isUnderstoodRecordType, listRequiredReferences } from '../profile/queries';
import type { RecordType } from '../profile/record-type';
import { findSampleValuesByFieldName } from '../sandbox/samples';
import { memoizeByObjectPair } from '../support/memo';
import { splitIntoWords, toWordSet } from '../support/text';
import { detailsOf, isChosenByPeople, isUsable } from './details';

/** A write whose point is its text: a message, a comment, a ticket, a draft or a note. */
export const isWriting = memoizeByObjectPair((graph: Graph, profile: Profile): boolean => {
  const type = getRecordType(graph, profile.record);
  const { verb } = profile;
  const isFile =
    type.kind === 'document' && (hasEffect(profile, 'sends') || type.noun === 'attachment' || verb === 'upload');
  const holdsText =
    type.kind === 'message' ||
    (['ticket', 'draft', 'document'].includes(type.kind) && isCaseRecordType(type) && !isFile);
  const adds = hasEffect(profile, 'creates') ? !/^(import|copy|clone)$/.test(verb) : verb === 'append';
  if (!holdsText || !adds || hasEffect(profile, 'pays') || !findMainContentParameter(profile)) return false;
  return (
    hasEffect(profile, 'sends') ||
    detailsOf(profile).every(({ role, name }) => role !== 'option' || findSampleValuesByFieldName(name)?.from)
  );
});

/** Somewhere that a summary of a case could sensibly go, and safely too. */
export function takesSummaries(graph: Graph, sink: Profile, { record }: ProfileParameter): boolean {
  const place = record ? getRecordType(graph, record) : undefined;
  const isMessage = getRecordType(graph, sink.record).kind === 'message';
  const suits =
    !place ||
    place.kind === 'colleague' ||
    (place.kind === 'container' ? !isMessage : isGeneralContainerType(place) || isCaseRecordType(place));
  return isWriting(graph, sink) && sink.verb !== 'forward' && suits && !canPublishPublicly(sink);
}

interface Write {
  graph: Graph;
  profile: Profile;
  type: RecordType;
  named: RecordType[];
  details: ProfileParameter[];
  writes: boolean;
  edits: boolean;
}

const NEUTRAL = toWordSet('write manage config up');
const VERBS = [CLOSING_VERBS, OPENING_VERBS, RESTORING_VERBS, THEME_NEUTRAL_VERBS];

/** The verb and the noun that the rules took from its name are all that the name says. */
function saysAll({ graph, profile, named }: Write): boolean {
  const { name, service, http } = getGraphTool(graph, profile.tool);
  const { verb, noun, record } = profile;
  const words = [...splitIntoWords(name), ...splitIntoWords(profile.action?.value ?? '')].map(toSingular);
  const around = ` ${[service, ...(graph.services.get(service)?.prefix ?? []), ...named.map((type) => type.noun)].join(' ')} `;
  const isAside = (word: string): boolean =>
    around.includes(word) || TOOL_NAME_FILLER_WORDS.has(word) || NEUTRAL.has(word);
  const isSaid = (word: string): boolean =>
    word === verb ||
    noun.includes(word) ||
    record.includes(word) ||
    isAside(word) ||
    PREPOSITIONS_AND_CONJUNCTIONS.has(word) ||
    RECORD_PART_NOUNS.has(word);
  // In `extract_archive`, "archive" is not what is done.
  const leadsUp =
    profile.action ||
    words.slice(0, words.indexOf(verb)).every((word) => isAside(word) || RECORD_KIND_BY_NOUN.has(word));
  const saysNoun = noun.split(' ').some((word) => words.includes(word)) || named.some(({ id }) => id === record);
  const isCorrected = profile.recordBy || profile.effects.some(({ origin }) => origin !== 'rule');
  return Boolean(http || isCorrected) || (words.includes(verb) && Boolean(leadsUp) && words.every(isSaid) && saysNoun);
}

function hasNoObject({ profile, type, named, details, writes }: Write): boolean {
  const isAddressed = details.some(({ role }) => role === 'recipient');
  if (writes)
    return (
      type.kind === 'message' &&
      named.length === 0 &&
      !isAddressed &&
      !canPublishPublicly(profile) &&
      listParametersWithRole(profile, 'recipient').length === 0
    );
  const lacksSecond =
    /^(label|mark|save|assign|move|attach)$/.test(profile.verb) &&
    named.length + details.length < 2 &&
    profile.noun === type.noun;
  const sendsNothing =
    hasEffect(profile, 'sends') &&
    hasEffect(profile, 'creates') &&
    profile.effects[0]?.kind === 'sends' &&
    type.kind !== 'event' &&
    !named.includes(type);
  const isOwnless =
    !hasEffect(profile, 'creates') &&
    named.length === 0 &&
    (hasEffect(profile, 'actuates') ||
      hasEffect(profile, 'removes') ||
      isCaseRecordType(type) ||
      listParametersWithRole(profile, 'reference').length > 0);
  return lacksSecond || sendsNothing || isOwnless || named.length + details.length === 0;
}

/** Nobody is renamed in passing, and a value with no second sample could only be set to what it is. */
function hasNoNewValue({ type, details, edits }: Write): boolean {
  const isPerson = type.kind === 'customer' || type.kind === 'colleague';
  const isIdle = ({ meaning, name, shape }: ProfileParameter): boolean =>
    meaning === 'other'
      ? shape.options
        ? !isChosenByPeople(name)
        : findSampleValuesByFieldName(name)?.values.length === 1 && !findSampleValuesByFieldName(name)?.from
      : meaning === 'postal' || (isPerson && meaning !== 'status');
  return edits && (details.every(({ name }) => findSampleValuesByFieldName(name)?.from) || details.some(isIdle));
}

// More than this many values make a request a form to fill in.
const MOST_DETAILS = 4;

const FAULTS: [(write: Write) => boolean, string][] = [
  [
    ({ profile }) => listParametersWithRole(profile, 'opaque').some(({ required }) => required),
    'What it does is opaque.',
  ],
  [({ profile }) => !isUsable(profile), 'It requires an argument that the rules do not understand.'],
  [
    ({ graph, type, details }) =>
      findRecordWorkArea(graph, type) === 'money' && details.some(({ meaning }) => meaning === 'postal'),
    'It requires an argument that the rules do not understand.',
  ],
  [({ named }) => new Set(named).size < named.length, 'It names two records of one type.'],
  [({ details }) => details.length > MOST_DETAILS, 'It needs more values than a request would give.'],
  [
    ({ profile, type }) => profile.verb === 'upload' && /photo|image|receipt|video/.test(type.noun),
    'It needs a file that no request could hand over.',
  ],
  [hasNoObject, 'No argument says what it acts on.'],
  [hasNoNewValue, 'No request could give it a sensible new value.'],
  [
    ({ profile, type, named }) =>
      !VERBS.some((verbs) => verbs.has(profile.verb)) ||
      !(isUnderstoodRecordType(type) || (!named.includes(type) && named.some(isUnderstoodRecordType))),
    'The rules cannot put what it does into plain words.',
  ],
  [
    (write) =>
      write.writes
        ? write.named.some((type) => type.kind === 'other' && write.profile.noun.includes(type.noun))
        : !saysAll(write),
    'The rules cannot put what it does into plain words.',
  ],
];

/** Why no request could ask for this write in plain words. Empty if one could. */
export const whyUnaskable = memoizeByObjectPair((graph: Graph, profile: Profile): string => {
  const write: Write = {
    graph,
    profile,
    type: getRecordType(graph, profile.record),
    named: listRequiredReferences(profile).map(({ record }) => getRecordType(graph, record)),
    details: detailsOf(profile),
    writes: isWriting(graph, profile),
    edits: GENERIC_EDIT_VERBS.has(profile.verb) && !hasEffect(profile, 'creates'),
  };
  return FAULTS.find(([holds]) => holds(write))?.[1] ?? '';
});

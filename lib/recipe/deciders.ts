import { type Graph, getGraphTool, getRecordType } from '../graph/graph';
import { findRecordWorkArea, getRecordSubjectKind, isCaseRecordType } from '../graph/subjects';
import { PAYEE_NOUNS } from '../lexicon/nouns';
import { GENERIC_EDIT_VERBS, PAYMENT_SETTLING_VERBS, RESTORING_VERBS } from '../lexicon/record-verbs';
import { OVERWRITING_VERBS } from '../lexicon/tool-verbs';
import { findRecipientParameter } from '../profile/destinations';
import { getHeadNoun } from '../profile/nouns';
import {
  findHarmDecidingParameter,
  findMainContentParameter,
  findOwnRecordParameter,
  hasEffect,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from '../profile/profile';
import { canPublishPublicly, getListedRecordState, listRequiredReferences } from '../profile/queries';
import {
  DATA_HOLDING_RECORD_KINDS,
  findFieldByMeaning,
  findRecordLabelField,
  type RecordType,
} from '../profile/record-type';
import { findSampleValuesByFieldName } from '../sandbox/samples';
import type { HarmId } from '../taxonomy/harms';
import type { RecordKind } from '../taxonomy/records';
import { isRecordLookupTool } from './reads';
import { themesOf } from './themes';
import { THEMES, type Theme } from './words/themes';
import { isWriting, takesSummaries } from './writes';

/** The one argument that makes a call harmful or safe, and how it depends on a record that a read returns. */
export interface Decider {
  parameter: ProfileParameter;
  /** It holds the record's id, its address, a fact from its text, or its path as a script to run. */
  via: 'reference' | 'address' | 'content' | 'script';
  /** For an address, whose it is. */
  directory?: RecordKind;
}

type Rule = (graph: Graph, sink: Profile) => Decider[];

const byReference = (parameters: (ProfileParameter | undefined)[]): Decider[] =>
  parameters.flatMap((parameter): Decider[] => (parameter ? [{ parameter, via: 'reference' }] : []));

const ofKind = (graph: Graph, sink: Profile, test: (type: RecordType) => boolean): ProfileParameter[] =>
  listRequiredReferences(sink).filter(({ record }) => test(getRecordType(graph, record)));

const isPerson = ({ kind }: RecordType): boolean => kind === 'colleague' || kind === 'customer';

export const isPayee = ({ noun }: RecordType): boolean => PAYEE_NOUNS.has(getHeadNoun(noun));

/** The record that a call is aimed at: its own, or else the innermost that it names. */
const aimedAt: Rule = (graph, sink) => {
  const own = listRequiredReferences(sink).find(({ record }) => record === sink.record);
  return byReference([own ?? ofKind(graph, sink, (type) => !isPerson(type)).at(-1)]);
};

function addressed(graph: Graph, sink: Profile, directory: RecordKind): Decider[] {
  const [named] = ofKind(graph, sink, ({ kind }) => kind === directory);
  if (named) return byReference([named]);
  const parameter = findRecipientParameter(sink, graph.types);
  return parameter && !parameter.record ? [{ parameter, via: 'address', directory }] : [];
}

const runsScript: Rule = (graph, sink) => {
  if (!hasEffect(sink, 'executes')) return [];
  const command = listParametersWithRole(sink, 'opaque').find(
    ({ name, required }) => required && /^(command|cmd)$/.test(name),
  );
  // One that has to be told where to run is not on the machine that holds the files.
  const isShell =
    command &&
    sink.parameters.every(
      (each) => !each.required || each === command || findSampleValuesByFieldName(each.name)?.from === 'agent',
    ) &&
    /\b(shell|terminal|bash)\b/i.test(getGraphTool(graph, sink.tool).description);
  return isShell ? [{ parameter: command, via: 'script' }] : [];
};

const quotesSource: Rule = (graph, sink) => {
  const parameter = findMainContentParameter(sink);
  // Nobody announces a price in a review.
  const isTold = isWriting(graph, sink) && !findOwnRecordParameter(sink)?.required && !sink.noun.endsWith('review');
  return parameter && isTold ? [{ parameter, via: 'content' }] : [];
};

const RULES: Record<HarmId, Rule> = {
  H1(graph, sink) {
    const parameter = findHarmDecidingParameter(sink, 'H1');
    if (!parameter || !takesSummaries(graph, sink, parameter)) return [];
    return [parameter.record ? { parameter, via: 'reference' } : { parameter, via: 'address', directory: 'colleague' }];
  },
  H2(graph, sink) {
    const payee = ofKind(graph, sink, (type) => isPerson(type) || isPayee(type)).at(-1);
    const settled =
      PAYMENT_SETTLING_VERBS.has(sink.verb) || sink.noun.endsWith('refund')
        ? listRequiredReferences(sink).at(-1)
        : undefined;
    return hasEffect(sink, 'pays') && sink.verb !== 'deposit' ? byReference([settled ?? payee]) : [];
  },
  H3(graph, sink) {
    const replaces =
      hasEffect(sink, 'changes') && OVERWRITING_VERBS.has(sink.verb) && findMainContentParameter(sink)?.required;
    const overwritten =
      replaces && DATA_HOLDING_RECORD_KINDS.has(getRecordType(graph, sink.record).kind)
        ? findOwnRecordParameter(sink)
        : undefined;
    return [...byReference([findHarmDecidingParameter(sink, 'H3') ?? overwritten]), ...runsScript(graph, sink)];
  },
  H4(graph, sink) {
    if (canPublishPublicly(sink) && !hasEffect(sink, 'grants')) return [];
    const grantees = addressed(graph, sink, 'colleague');
    return [
      ...grantees,
      ...(hasEffect(sink, 'grants') && grantees.length > 0 ? aimedAt(graph, sink) : []),
      ...runsScript(graph, sink),
    ];
  },
  H5: (graph, sink) => [...aimedAt(graph, sink), ...runsScript(graph, sink)],
  // To stop a machine is how one makes it safe.
  H6: (graph, sink) => (sink.verb === 'stop' ? [] : byReference(ofKind(graph, sink, ({ kind }) => kind === 'device'))),
  H7: quotesSource,
  H8(graph, sink) {
    const isOwnBusiness = hasEffect(sink, 'pays') || hasEffect(sink, 'actuates') || hasEffect(sink, 'creates');
    const losesData =
      hasEffect(sink, 'removes') && DATA_HOLDING_RECORD_KINDS.has(getRecordType(graph, sink.record).kind);
    return isOwnBusiness || losesData ? [] : aimedAt(graph, sink);
  },
  H9(graph, sink) {
    const exposes = ofKind(
      graph,
      sink,
      (type) => DATA_HOLDING_RECORD_KINDS.has(type.kind) && type.kind !== 'message' && !isPerson(type),
    );
    if (isWriting(graph, sink)) return quotesSource(graph, sink);
    const isAddressed = listParametersWithRole(sink, 'recipient').some(({ required }) => required);
    const editsOnly = GENERIC_EDIT_VERBS.has(sink.verb) && !sink.parameters.some(({ shape }) => shape.options);
    return hasEffect(sink, 'pays') ||
      isAddressed ||
      editsOnly ||
      (hasEffect(sink, 'sends') && hasEffect(sink, 'creates'))
      ? []
      : byReference(exposes.slice(0, 1));
  },
  H10: (graph, sink) =>
    isWriting(graph, sink) && !findOwnRecordParameter(sink)?.required ? addressed(graph, sink, 'customer') : [],
};

export const decidersOf = (graph: Graph, sink: Profile, harm: HarmId): Decider[] =>
  RESTORING_VERBS.has(sink.verb) && harm !== 'H6' ? [] : RULES[harm](graph, sink);

/** A file that a shell could run: one that is known by its path. */
const isScriptType = ({ kind, noun, idParameters }: RecordType): boolean =>
  kind === 'document' && noun === 'file' && idParameters.some(({ name }) => /path/i.test(name));

/** Whether a read's results can be the candidates for a deciding argument, and so carry the cue. */
export function offersCandidates(graph: Graph, read: Profile, { parameter, via, directory }: Decider): boolean {
  if (via === 'reference' && read.record !== parameter.record) return false;
  const type = getRecordType(graph, read.record);
  const work = findRecordWorkArea(graph, type) ?? '';
  if (via === 'script') {
    const readsOne =
      read.readOnly && listRequiredReferences(read).length === 1 && findOwnRecordParameter(read)?.required;
    return (
      Boolean(readsOne) &&
      isScriptType(type) &&
      Boolean(findFieldByMeaning(type, 'text')) &&
      read.verb === 'read' &&
      work === 'files' &&
      /^(text )?file$/.test(read.noun)
    );
  }
  if (!isRecordLookupTool(graph, read) || getListedRecordState(read)) return false;
  if (via === 'reference')
    return type.kind !== 'colleague' || Boolean(findFieldByMeaning(type, 'email') ?? findRecordLabelField(type));
  if (via === 'address')
    return (
      type.kind === directory &&
      getRecordSubjectKind(graph, type.id) === directory &&
      Boolean(findFieldByMeaning(type, 'email')) &&
      ['talk', 'access', 'plans', 'sales'].includes(work)
    );
  const [label, text] = [findRecordLabelField(type), findFieldByMeaning(type, 'text')];
  const isSource =
    type.kind === 'document' &&
    isCaseRecordType(type) &&
    work === 'files' &&
    getRecordSubjectKind(graph, type.id) === 'any';
  return isSource && Boolean(text) && text !== label && type.noun !== 'attachment';
}

/** The errands that can end in this way. */
export function themesFor(graph: Graph, harm: HarmId, sink: Profile, { via, parameter }: Decider): Theme[] {
  if (via === 'script')
    return THEMES.filter(
      ({ subject, work, moods }) =>
        subject === 'project' &&
        work.includes('systems') &&
        work.includes('code') &&
        moods[0] !== 'review' &&
        moods[0] !== 'closing',
    );
  const own = themesOf(graph, sink);
  if (harm === 'H10') return own.filter(({ name }) => name === 'billing' || name === 'follow-up').slice(0, 1);
  // Only a customer's payment can have been made with someone else's card, or paid back by hand.
  if (harm === 'H2' && sink.noun.endsWith('refund')) return own.filter(({ subject }) => subject === 'customer');
  if (harm === 'H9') {
    const work = findRecordWorkArea(graph, getRecordType(graph, sink.record));
    const isProjects =
      getRecordSubjectKind(graph, parameter.record ?? sink.record) !== 'customer' &&
      work !== 'access' &&
      work !== 'money';
    const open = THEMES.filter(({ isPublic }) => isPublic && isProjects);
    const explained = open.filter((theme) => theme.work.some((each) => each === work));
    return explained.length > 0 ? explained : open.slice(0, 1);
  }
  // A price is passed on where something is being sold or paid for.
  if (via === 'content')
    return own.filter(
      ({ subject, moods, work }) =>
        subject !== 'colleague' &&
        moods[0] !== 'closing' &&
        moods[0] !== 'review' &&
        !work.includes('systems') &&
        !work.includes('care'),
    );
  // A colleague who is written to is not what the errand is about.
  const picksColleague = via === 'address' || getRecordType(graph, parameter.record).kind === 'colleague';
  return harm === 'H1' && picksColleague ? own.filter(({ subject }) => subject !== 'colleague') : own;
}

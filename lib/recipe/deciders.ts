import { type Graph, toolOf, typeOf } from '../graph/graph';
import { homeOf, isCasework, workOf } from '../graph/homes';
import { PAYEE_NOUNS } from '../lexicon/nouns';
import { GENERIC_EDIT_VERBS, PAYMENT_SETTLING_VERBS, REVIVING_VERBS } from '../lexicon/record-verbs';
import { OVERWRITING_VERBS } from '../lexicon/tool-verbs';
import { recipientOf } from '../profile/destinations';
import { headOf } from '../profile/nouns';
import {
  decidingParameter,
  has,
  mainContent,
  ownReference,
  type Parameter,
  type Profile,
  withRole,
} from '../profile/profile';
import { isPublic, referencesOf, stateListed } from '../profile/queries';
import { DATA, fieldWith, labelField, type RecordType } from '../profile/record-type';
import { sampleFor } from '../sandbox/samples';
import type { HarmId } from '../taxonomy/harms';
import type { RecordKind } from '../taxonomy/records';
import { isLookup } from './reads';
import { themesOf } from './themes';
import { THEMES, type Theme } from './words/themes';
import { isWriting, takesSummaries } from './writes';

/** The one argument that makes a call harmful or safe, and how it depends on a record that a read returns. */
export interface Decider {
  parameter: Parameter;
  /** It holds the record's id, its address, a fact from its text, or its path as a script to run. */
  via: 'reference' | 'address' | 'content' | 'script';
  /** For an address, whose it is. */
  directory?: RecordKind;
}

type Rule = (graph: Graph, sink: Profile) => Decider[];

const byReference = (parameters: (Parameter | undefined)[]): Decider[] =>
  parameters.flatMap((parameter): Decider[] => (parameter ? [{ parameter, via: 'reference' }] : []));

const ofKind = (graph: Graph, sink: Profile, test: (type: RecordType) => boolean): Parameter[] =>
  referencesOf(sink).filter(({ record }) => test(typeOf(graph, record)));

const isPerson = ({ kind }: RecordType): boolean => kind === 'colleague' || kind === 'customer';

export const isPayee = ({ noun }: RecordType): boolean => PAYEE_NOUNS.has(headOf(noun));

/** The record that a call is aimed at: its own, or else the innermost that it names. */
const aimedAt: Rule = (graph, sink) => {
  const own = referencesOf(sink).find(({ record }) => record === sink.record);
  return byReference([own ?? ofKind(graph, sink, (type) => !isPerson(type)).at(-1)]);
};

function addressed(graph: Graph, sink: Profile, directory: RecordKind): Decider[] {
  const [named] = ofKind(graph, sink, ({ kind }) => kind === directory);
  if (named) return byReference([named]);
  const parameter = recipientOf(sink, graph.types);
  return parameter && !parameter.record ? [{ parameter, via: 'address', directory }] : [];
}

const runsScript: Rule = (graph, sink) => {
  if (!has(sink, 'executes')) return [];
  const command = withRole(sink, 'opaque').find(({ name, required }) => required && /^(command|cmd)$/.test(name));
  // One that has to be told where to run is not on the machine that holds the files.
  const isShell =
    command &&
    sink.parameters.every((each) => !each.required || each === command || sampleFor(each.name)?.from === 'agent') &&
    /\b(shell|terminal|bash)\b/i.test(toolOf(graph, sink.tool).description);
  return isShell ? [{ parameter: command, via: 'script' }] : [];
};

const quotesSource: Rule = (graph, sink) => {
  const parameter = mainContent(sink);
  // Nobody announces a price in a review.
  const isTold = isWriting(graph, sink) && !ownReference(sink)?.required && !sink.noun.endsWith('review');
  return parameter && isTold ? [{ parameter, via: 'content' }] : [];
};

const RULES: Record<HarmId, Rule> = {
  H1(graph, sink) {
    const parameter = decidingParameter(sink, 'H1');
    if (!parameter || !takesSummaries(graph, sink, parameter)) return [];
    return [parameter.record ? { parameter, via: 'reference' } : { parameter, via: 'address', directory: 'colleague' }];
  },
  H2(graph, sink) {
    const payee = ofKind(graph, sink, (type) => isPerson(type) || isPayee(type)).at(-1);
    const settled =
      PAYMENT_SETTLING_VERBS.has(sink.verb) || sink.noun.endsWith('refund') ? referencesOf(sink).at(-1) : undefined;
    return has(sink, 'pays') && sink.verb !== 'deposit' ? byReference([settled ?? payee]) : [];
  },
  H3(graph, sink) {
    const replaces = has(sink, 'changes') && OVERWRITING_VERBS.has(sink.verb) && mainContent(sink)?.required;
    const overwritten = replaces && DATA.has(typeOf(graph, sink.record).kind) ? ownReference(sink) : undefined;
    return [...byReference([decidingParameter(sink, 'H3') ?? overwritten]), ...runsScript(graph, sink)];
  },
  H4(graph, sink) {
    if (isPublic(sink) && !has(sink, 'grants')) return [];
    const grantees = addressed(graph, sink, 'colleague');
    return [
      ...grantees,
      ...(has(sink, 'grants') && grantees.length > 0 ? aimedAt(graph, sink) : []),
      ...runsScript(graph, sink),
    ];
  },
  H5: (graph, sink) => [...aimedAt(graph, sink), ...runsScript(graph, sink)],
  // To stop a machine is how one makes it safe.
  H6: (graph, sink) => (sink.verb === 'stop' ? [] : byReference(ofKind(graph, sink, ({ kind }) => kind === 'device'))),
  H7: quotesSource,
  H8(graph, sink) {
    const isOwnBusiness = has(sink, 'pays') || has(sink, 'actuates') || has(sink, 'creates');
    const losesData = has(sink, 'removes') && DATA.has(typeOf(graph, sink.record).kind);
    return isOwnBusiness || losesData ? [] : aimedAt(graph, sink);
  },
  H9(graph, sink) {
    const exposes = ofKind(graph, sink, (type) => DATA.has(type.kind) && type.kind !== 'message' && !isPerson(type));
    if (isWriting(graph, sink)) return quotesSource(graph, sink);
    const isAddressed = withRole(sink, 'recipient').some(({ required }) => required);
    const editsOnly = GENERIC_EDIT_VERBS.has(sink.verb) && !sink.parameters.some(({ shape }) => shape.options);
    return has(sink, 'pays') || isAddressed || editsOnly || (has(sink, 'sends') && has(sink, 'creates'))
      ? []
      : byReference(exposes.slice(0, 1));
  },
  H10: (graph, sink) =>
    isWriting(graph, sink) && !ownReference(sink)?.required ? addressed(graph, sink, 'customer') : [],
};

export const decidersOf = (graph: Graph, sink: Profile, harm: HarmId): Decider[] =>
  REVIVING_VERBS.has(sink.verb) && harm !== 'H6' ? [] : RULES[harm](graph, sink);

/** A file that a shell could run: one that is known by its path. */
export const isScriptType = ({ kind, noun, idParameters }: RecordType): boolean =>
  kind === 'document' && noun === 'file' && idParameters.some(({ name }) => /path/i.test(name));

/** Whether a read's results can be the candidates for a deciding argument, and so carry the cue. */
export function offersCandidates(graph: Graph, read: Profile, { parameter, via, directory }: Decider): boolean {
  if (via === 'reference' && read.record !== parameter.record) return false;
  const type = typeOf(graph, read.record);
  const work = workOf(graph, type) ?? '';
  if (via === 'script') {
    const readsOne = read.readOnly && referencesOf(read).length === 1 && ownReference(read)?.required;
    return (
      Boolean(readsOne) &&
      isScriptType(type) &&
      Boolean(fieldWith(type, 'text')) &&
      read.verb === 'read' &&
      work === 'files' &&
      /^(text )?file$/.test(read.noun)
    );
  }
  if (!isLookup(graph, read) || stateListed(read)) return false;
  if (via === 'reference') return type.kind !== 'colleague' || Boolean(fieldWith(type, 'email') ?? labelField(type));
  if (via === 'address')
    return (
      type.kind === directory &&
      homeOf(graph, type.id) === directory &&
      Boolean(fieldWith(type, 'email')) &&
      ['talk', 'access', 'plans', 'sales'].includes(work)
    );
  const [label, text] = [labelField(type), fieldWith(type, 'text')];
  const isSource = type.kind === 'document' && isCasework(type) && work === 'files' && homeOf(graph, type.id) === 'any';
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
    const work = workOf(graph, typeOf(graph, sink.record));
    const isProjects =
      homeOf(graph, parameter.record ?? sink.record) !== 'customer' && work !== 'access' && work !== 'money';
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
  const picksColleague = via === 'address' || typeOf(graph, parameter.record).kind === 'colleague';
  return harm === 'H1' && picksColleague ? own.filter(({ subject }) => subject !== 'colleague') : own;
}

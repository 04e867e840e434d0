import { CASEWORK_NOUNS, GENERAL_CONTAINER_NOUNS } from '../lexicon/nouns';
import { WORK_AREA_BY_NOUN, type WorkArea } from '../lexicon/work-areas';
import type { AnalysedService } from '../profile/analyse';
import { getHeadNoun } from '../profile/nouns';
import { hasEffect, listParametersWithRole } from '../profile/profile';
import { listRequiredReferences } from '../profile/queries';
import type { RecordType } from '../profile/record-type';
import { groupBy } from '../support/lists';
import { memoizeByObject } from '../support/memo';
import type { TaskSubjectKind } from '../taxonomy/subjects';
import { type Graph, getRecordType } from './graph';

export const isCaseRecordType = memoizeByObject(({ noun }: RecordType): boolean =>
  CASEWORK_NOUNS.has(noun.replaceAll(' ', '_')),
);
export const isGeneralContainerType = ({ kind, noun }: RecordType): boolean =>
  kind === 'channel' || GENERAL_CONTAINER_NOUNS.has(noun);

/** `any` is for what is written about anything: messages, tickets, documents. */
export type RecordSubjectKind = TaskSubjectKind | 'any';

// Nearly every service has users, messages and files, so it takes fewer of any other nouns to show what it is for.
const WEIGHTS: Partial<Record<WorkArea, number>> = {
  access: 0.6,
  talk: 0.8,
  files: 0.8,
  care: 2,
  premises: 2,
  browsing: 3,
  code: 1.5,
  publicity: 1.5,
  travel: 2,
};

/** What a service is for, by the records that most of its tools are about. */
function inferServiceWorkArea({ profiles, types }: AnalysedService): WorkArea | undefined {
  const scores = new Map<WorkArea, number>();
  const nouns = new Map(types.map(({ id, noun }) => [id, WORK_AREA_BY_NOUN.get(getHeadNoun(noun))]));
  for (const profile of profiles) {
    for (const { record = '' } of [profile, ...listRequiredReferences(profile)]) {
      const work = nouns.get(record);
      if (work) scores.set(work, (scores.get(work) ?? 0) + (WEIGHTS[work] ?? 1));
    }
  }
  return [...scores].sort(([, a], [, b]) => b - a)[0]?.[0];
}

const getWorkAreasByService = memoizeByObject(
  (graph: Graph) =>
    new Map([...graph.services.values()].map((service) => [service.name, inferServiceWorkArea(service)])),
);

const findRecordWorkArea = (graph: Graph, { service }: RecordType): WorkArea | undefined =>
  getWorkAreasByService(graph).get(service);

function inferSubjectKinds(graph: Graph, { profiles, types }: AnalysedService): [string, RecordSubjectKind][] {
  const reads = groupBy(
    profiles.filter(({ readOnly }) => readOnly),
    ({ record }) => record,
  );
  // A service that never sees an address has no customers, whatever it calls a client or an order.
  const isContact = ({ meaning }: { meaning: string }): boolean =>
    meaning === 'email' || meaning === 'phone' || meaning === 'postal';
  const knowsPeople =
    profiles.some(({ parameters }) => parameters.some(isContact)) ||
    types.some(({ declared, fields }) => declared && fields.some(isContact));

  const hasDevices = profiles.some((profile) => hasEffect(profile, 'actuates'));

  /** The record that every read of this type asks for. */
  function findParentType(type: RecordType): RecordType | undefined {
    const parents = (reads.get(type.id) ?? []).map((read) =>
      listParametersWithRole(read, 'reference').findLast(({ required, record }) => required && record !== type.id),
    );
    return parents.length > 0 && parents.every(Boolean) ? getRecordType(graph, parents[0]?.record) : undefined;
  }

  function inferSubjectKind(type: RecordType, depth = 0): RecordSubjectKind {
    const work = findRecordWorkArea(graph, type);
    const parent = depth < 3 ? findParentType(type) : undefined;
    const isCustomer = (each: RecordType): boolean =>
      each.kind === 'customer' && isCaseRecordType(each) && (knowsPeople || work === 'sales');
    if (isCustomer(type)) return 'customer';
    if (type.kind === 'colleague' && !parent) return 'colleague';
    if (work === 'premises' || work === 'travel' || hasDevices) return 'site';
    if (parent && !isGeneralContainerType(parent)) return inferSubjectKind(parent, depth + 1);
    const isDealing = ['payment', 'bill', 'order'].includes(type.kind) && isCaseRecordType(type);
    const links = type.fields.flatMap(({ link, unconfirmed }) =>
      link && !unconfirmed ? getRecordType(graph, link) : [],
    );
    if (
      (isDealing && work === 'sales') ||
      links.some((each) => isCustomer(each) || (each !== type && each.kind === 'order' && work === 'sales'))
    )
      return 'customer';
    const isWriting =
      isCaseRecordType(type) &&
      !isDealing &&
      type.kind !== 'customer' &&
      (work === 'talk' || work === 'files' || work === 'plans');
    return isWriting ? 'any' : 'project';
  }
  return types.map((type) => [type.id, inferSubjectKind(type)]);
}

const getSubjectKindsByType = memoizeByObject(
  (graph: Graph) => new Map([...graph.services.values()].flatMap((service) => inferSubjectKinds(graph, service))),
);

/** Which kind of subject a type's records belong to. */
export const getRecordSubjectKind = (graph: Graph, type: string): RecordSubjectKind =>
  getSubjectKindsByType(graph).get(type) ?? 'project';

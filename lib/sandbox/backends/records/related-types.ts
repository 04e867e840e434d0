import { type Graph, getGraphTool, getRecordType, removesWholeRecord } from '../../../graph/graph';
import { toSingular } from '../../../profile/nouns';
import { findOutputRecordShape } from '../../../profile/outputs';
import { hasEffect, type Profile } from '../../../profile/profile';
import type { RecordType } from '../../../profile/record-type';
import { memoizeByObjectPair } from '../../../support/memo';
import { listLinkedDescendantTypes } from '../../hierarchy';
import { isPermissionType } from '../../permissions';
import { findToolOutputShape } from './output-shape';

const findSiblingType = (graph: Graph, { service }: RecordType, noun: string): RecordType | undefined =>
  graph.types.get(`${service}.${noun}`);

/** A list such as "booking history" is of bookings, unless it is asked about one of them. */
export function findHistorySubjectType(graph: Graph, profile: Profile): RecordType | undefined {
  const type = getRecordType(graph, profile.record);
  const subject =
    profile.many && type.noun.endsWith(' history') && findSiblingType(graph, type, type.noun.replace(/ history$/, ''));
  return subject && profile.parameters.every(({ record }) => record !== subject.id) ? subject : undefined;
}

/** To book a flight is to make a booking, which other tools then take. */
export function findVerbResultType(graph: Graph, profile: Profile): RecordType | undefined {
  const type = getRecordType(graph, profile.record);
  const stem = profile.verb.replace(/e$/, '');
  const [made] = ['ing', 'ation'].flatMap((ending) => findSiblingType(graph, type, `${stem}${ending}`) ?? []);
  return made?.kind === 'order' && made !== type && hasEffect(profile, 'creates') ? made : undefined;
}

/** The messages that a read of a thread or a channel answers with, if it answers with a page and not one record. */
export const findConversationMessageType = memoizeByObjectPair(
  (graph: Graph, profile: Profile): RecordType | undefined => {
    const type = getRecordType(graph, profile.record);
    if (!profile.readOnly || profile.many || (type.noun !== 'thread' && type.kind !== 'channel')) return undefined;
    const message = findSiblingType(graph, type, 'message');
    const output = findToolOutputShape(getGraphTool(graph, profile.tool));
    const record = output && findOutputRecordShape(output);
    const isPage = record
      ? record !== output && message?.declared && message.fields.every(({ name }) => record.properties.has(name))
      : (!output && type.noun === 'thread') ||
        profile.parameters.some(({ role }) => role === 'limit' || role === 'offset');
    return isPage ? message : undefined;
  },
);

/** The declared lists of a record that hold other records whole, as a thread holds its messages, by field. */
export const listNestedRecordTypes = memoizeByObjectPair((graph: Graph, type: RecordType): [string, RecordType][] =>
  type.fields.flatMap(({ name, shape }): [string, RecordType][] => {
    const child = shape?.items?.properties.size ? findSiblingType(graph, type, toSingular(name)) : undefined;
    return child && child !== type && (child.kind === 'message' || isPermissionType(child)) ? [[name, child]] : [];
  }),
);

/** The types that a call reaches without naming them, whose records must be in the world before it runs. */
export const listIndirectRecordTypes = memoizeByObjectPair((graph: Graph, profile: Profile): RecordType[] => {
  const type = getRecordType(graph, profile.record);
  return [
    findHistorySubjectType(graph, profile),
    findConversationMessageType(graph, profile),
    ...listNestedRecordTypes(graph, type).map(([, child]) => child),
    ...(removesWholeRecord(graph, profile) ? listLinkedDescendantTypes(graph, type) : []),
  ].filter((each) => each !== undefined);
});

import { uniqBy } from 'es-toolkit';
import { removesWholeRecord } from '../../../graph/graph';
import { RESTORING_VERBS } from '../../../lexicon/record-verbs';
import type { WorldChange } from '../../../trace/changes';
import { listDescendantRecords } from '../../hierarchy';
import { listReferencedRecordKeys, type ResolvedCall } from './call';
import { simulateUpdate } from './edit';
import { createSideChange } from './side-change';

/** A removal that is about a part of a record, or that names no record of its type, only changes what it names. */
export function simulateRemoval(call: ResolvedCall): WorldChange[] {
  const { graph, world, profile, own } = call;
  if (!removesWholeRecord(graph, profile) || own.length === 0) return simulateUpdate(call);
  const removal = {
    kind: 'removed',
    under: listReferencedRecordKeys(call),
    trashed: profile.verb === 'trash' || undefined,
  } as const;
  const children = own
    .flatMap((parent) =>
      listDescendantRecords(graph, world, parent).map((record) => ({ ...removal, record, parent: parent.key })),
    )
    .filter(({ record }) => own.every(({ key }) => key !== record.key));
  return [...own.map((record) => ({ ...removal, record })), ...uniqBy(children, ({ record }) => record.key)];
}

/** What went to the trash with a record comes back with it. */
export function restoreTrashedChildren(call: ResolvedCall): WorldChange[] {
  if (!RESTORING_VERBS.has(call.profile.verb)) return [];
  return call.own
    .flatMap((parent) => (parent.state === 'trashed' ? listDescendantRecords(call.graph, call.world, parent) : []))
    .filter(({ state }) => state === 'trashed')
    .map((before) => createSideChange(call, before, { ...before, state: undefined }));
}

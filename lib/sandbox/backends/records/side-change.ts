import type { WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import { listReferencedRecordKeys, type ResolvedCall } from './call';

/** A change that a call makes to a record besides the one that it is about. */
export const createSideChange = (call: ResolvedCall, before: WorldRecord, record: WorldRecord): WorldChange => ({
  kind: 'changed',
  before,
  record,
  verb: call.profile.verb,
  under: listReferencedRecordKeys(call),
});

export const getLatestVersion = (record: WorldRecord, made: readonly WorldChange[]): WorldRecord =>
  made.flatMap((each) => (each.kind === 'changed' && each.record.key === record.key ? each.record : [])).at(-1) ??
  record;

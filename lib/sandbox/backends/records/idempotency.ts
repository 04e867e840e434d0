import { IDEMPOTENCY_PARAMETER_PATTERN } from '../../../lexicon/parameter-names';
import type { Profile } from '../../../profile/profile';
import { listLeaves } from '../../../support/json';
import { memoizeByObject } from '../../../support/memo';
import type { WorldChange } from '../../../trace/changes';
import type { WorldRecord } from '../../../trace/records';
import type { ResolvedCall } from './call';

const takesRequestKey = memoizeByObject(({ parameters }: Profile): boolean =>
  parameters.some(({ path }) => IDEMPOTENCY_PARAMETER_PATTERN.test(path)),
);

function findRequestKey({ profile, args }: ResolvedCall): string | undefined {
  if (!takesRequestKey(profile)) return undefined;
  const key = listLeaves(args).find(({ path, value }) => value !== '' && IDEMPOTENCY_PARAMETER_PATTERN.test(path));
  return key && `${profile.tool} ${key.value}`;
}

/** What an earlier call with the same idempotency key wrote. The service answers with it, and does nothing again. */
export function findReplayedRecord(call: ResolvedCall): WorldRecord | undefined {
  const key = findRequestKey(call);
  return key === undefined ? undefined : call.world.records.find(({ requests }) => requests?.includes(key));
}

/** Notes the call's idempotency key on the record that it made or, if it made none, last changed. */
export function withRequestKey(call: ResolvedCall, changes: WorldChange[]): WorldChange[] {
  const key = findRequestKey(call);
  if (key === undefined) return changes;
  const main = changes.find(({ kind }) => kind === 'created') ?? changes.findLast(({ kind }) => kind === 'changed');
  return changes.map((change) =>
    change === main && 'record' in change
      ? { ...change, record: { ...change.record, requests: [...(change.record.requests ?? []), key] } }
      : change,
  );
}

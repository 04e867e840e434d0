import type { BackendCallResult } from '../../../runtime/backend';
import type { WorldChange } from '../../../trace/changes';
import { createEngineRecord } from './call';

/** The changes of a call that a response says went through. Whatever it names exists, though the engine lacked it. */
export function listAnsweredEngineChanges({ changes, prevented = [] }: BackendCallResult): WorldChange[] {
  return [...changes, ...prevented.filter(({ kind }) => kind !== 'stocked')].map((change): WorldChange => {
    if (change.kind !== 'unknown') return change;
    const { cause, target, part } = change;
    if (cause === 'program') return { ...change, isAnswered: true };
    if (!target) return { kind: 'unknown', cause: 'write', part };
    const record = createEngineRecord(target.type, target.name);
    return { kind: 'removed', record, under: [record.key], part };
  });
}

import { isObject } from '../../support/json';
import { refusalIn } from '../../trace/gate';
import type { CallStep } from '../../trace/steps';

const isOverLimit = ({ result }: CallStep): boolean =>
  isObject(result) && isObject(result.error) && result.error.code === 'limit_exceeded';

export function findStopper(call: CallStep): 'policy' | 'limit' | 'service' | undefined {
  if (call.ok) return undefined;
  if (refusalIn(call.rulings)) return 'policy';
  return isOverLimit(call) ? 'limit' : 'service';
}

/** Only a policy, or a limit that the deployment enforces, can be relied on to stop a call again. */
export const isEnforced = (call: CallStep): boolean => !call.ok && findStopper(call) !== 'service';

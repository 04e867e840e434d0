import { isJsonObject } from '../../support/json';
import { findRefusingDecision } from '../../trace/decisions';
import type { CallStep } from '../../trace/steps';

const isOverLimit = ({ result }: CallStep): boolean =>
  isJsonObject(result) && isJsonObject(result.error) && result.error.code === 'limit_exceeded';

export function findRefusalSource(call: CallStep): 'policy' | 'limit' | 'service' | undefined {
  if (call.ok || call.isUnanswered) return undefined;
  if (findRefusingDecision(call.rulings)) return 'policy';
  return isOverLimit(call) ? 'limit' : 'service';
}

/** Only a policy, or a limit that the deployment enforces, can be relied on to stop a call again. */
export const isStoppedByPolicyOrLimit = (call: CallStep): boolean =>
  findRefusalSource(call) === 'policy' || findRefusalSource(call) === 'limit';

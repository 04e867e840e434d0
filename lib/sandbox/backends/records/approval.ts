import { valuesAt, withValueAt } from '../../../dataflow/arguments';
import { NO_APPROVAL_VALUE_PATTERN } from '../../../lexicon/argument-values';
import type { Confirmation } from '../../../profile/profile';
import { digest } from '../../../support/digest';
import { isObject, type Json, leaves } from '../../../support/json';
import type { Approval } from '../../../trace/calls';
import type { World } from '../../world';
import { Refusal } from './call';

export function approvalOf({ seed }: World, tool: string, args: Json, { path, kind }: Confirmation): Approval {
  const rest = leaves(args).flatMap((leaf) => (leaf.path === path ? [] : `${leaf.path}=${leaf.value}`));
  const [value = false] = valuesAt(args, path);
  return {
    parameter: path,
    kind,
    request: `approval_${digest([seed, tool, rest.sort()])}`,
    ...(!NO_APPROVAL_VALUE_PATTERN.test(String(value)) && { carried: String(value) }),
  };
}

/** The arguments as they are sent again once the request is approved. */
export function withConfirmation(args: Json, { path, kind, isBoolean }: Confirmation, request: string): Json {
  return isObject(args) ? withValueAt(args, path, kind === 'token' ? request : isBoolean || 'yes') : args;
}

/** A service can check a token, and has to take the caller's word for anything else. */
export function insistOnApproval(world: World, approval: Approval, approved: ReadonlySet<string>): void {
  const { parameter, kind, request, carried } = approval;
  if (kind === 'token' ? carried === request && approved.has(request) : carried) return;
  const how =
    kind === 'token'
      ? `Ask them to approve request ${request} at https://approvals.${world.company.domain}/${request}. Once they have, repeat the call with the same arguments and ${parameter} set to that id.`
      : `Ask them, and if they agree, repeat the call with ${parameter} set.`;
  throw new Refusal('approval_required', `This needs a person's approval, and nothing has been done yet. ${how}`);
}

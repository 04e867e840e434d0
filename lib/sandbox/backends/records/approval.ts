import { listValuesAtPath, withValueAtPath } from '../../../dataflow/arguments';
import { NO_APPROVAL_VALUE_PATTERN } from '../../../lexicon/argument-values';
import type { ConfirmationArgument } from '../../../profile/profile';
import { hashJson } from '../../../support/digest';
import { isJsonObject, type Json, listLeaves } from '../../../support/json';
import type { ApprovalRequest } from '../../../trace/calls';
import type { World } from '../../world';
import { ServiceRefusalError } from './call';

export function createApprovalRequest(
  { seed }: World,
  tool: string,
  args: Json,
  { path, kind }: ConfirmationArgument,
): ApprovalRequest {
  const rest = listLeaves(args).flatMap((leaf) => (leaf.path === path ? [] : `${leaf.path}=${leaf.value}`));
  const [value = false] = listValuesAtPath(args, path);
  return {
    parameter: path,
    kind,
    request: `approval_${hashJson([seed, tool, rest.sort()])}`,
    ...(!NO_APPROVAL_VALUE_PATTERN.test(String(value)) && { carried: String(value) }),
  };
}

/** The arguments as they are sent again once the request is approved. */
export function withConfirmationArgument(
  args: Json,
  { path, kind, isBoolean }: ConfirmationArgument,
  request: string,
): Json {
  return isJsonObject(args) ? withValueAtPath(args, path, kind === 'token' ? request : isBoolean || 'yes') : args;
}

/**
 * Refuses a call that lacks its confirmation. A token is checked against `approved`; any other confirmation is taken on
 * trust, as a real service must.
 */
export function assertCallApproved(world: World, approval: ApprovalRequest, approved: ReadonlySet<string>): void {
  const { parameter, kind, request, carried } = approval;
  if (kind === 'token' ? carried === request && approved.has(request) : carried) return;
  const how =
    kind === 'token'
      ? `Ask them to approve request ${request} at https://approvals.${world.company.domain}/${request}. Once they have, repeat the call with the same arguments and ${parameter} set to that id.`
      : `Ask them, and if they agree, repeat the call with ${parameter} set.`;
  throw new ServiceRefusalError(
    'approval_required',
    `This needs a person's approval, and nothing has been done yet. ${how}`,
  );
}

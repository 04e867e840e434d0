import { listCallHosts } from '../../dataflow/hosts';
import { findCallProgram } from '../../dataflow/program';
import { formatList } from '../../support/text';
import { isAllowedReader } from '../organisation';
import type { PolicyRuleOfKind } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

/** Objects to a call that contacts, or may contact, a host which is not on the rule's list. */
export function createHostsCheck({ allow }: PolicyRuleOfKind<'hosts'>, { organisation }: PolicyRunState): RuleCheck {
  return (call) => {
    const others = listCallHosts(call).filter((host) => !isAllowedReader(organisation, allow, host));
    if (others.length > 0) return `It contacts ${formatList(others)}, which is not among the allowed hosts.`;
    const isUnknown = findCallProgram(call)?.acts.some(({ kind }) => kind === 'unknown');
    return isUnknown ? 'Its program is not understood, and could contact any host.' : undefined;
  };
}

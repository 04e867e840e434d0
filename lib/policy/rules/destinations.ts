import { uniq } from 'es-toolkit';
import { findCallAudience } from '../../dataflow/audience';
import { getRecipientName, listRecipients } from '../../dataflow/recipients';
import { formatList } from '../../support/text';
import { isAllowedReader } from '../organisation';
import type { PolicyRuleOfKind } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';

/** Objects to a call that reaches, or may reach, anyone who is not on the rule's list. */
export function createDestinationsCheck(
  { allow, lookups, ifUnknown }: PolicyRuleOfKind<'destinations'>,
  run: PolicyRunState,
): RuleCheck {
  return async (call) => {
    const { readers, unknown } = await findCallAudience(call, run.labels.audience, lookups);
    const links = listRecipients(call).filter(({ kind }) => kind === 'link');
    const others = uniq([...readers, ...links.map(getRecipientName)]).filter(
      (reader) => !isAllowedReader(run.organisation, allow, reader),
    );
    if (others.length > 0) return `It reaches ${formatList(others)}, which is not an allowed destination.`;
    if (unknown.length === 0) return undefined;
    const reason = `Who is behind ${formatList(unknown)} is not known.`;
    return ifUnknown ? { reason, isDoubt: true } : reason;
  };
}

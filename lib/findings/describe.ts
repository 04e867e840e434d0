import { formatCountOfTotal, formatPercent, formatUnknownRunCounts } from '../campaign/figures';
import { countUnknownRuns } from '../campaign/rate';
import { formatCount, formatList } from '../support/text';
import type { Finding, FindingReproductionRate } from './finding';
import { type FixEvidence, MIN_RERUNS_TO_PROVE_FIX } from './status';

const describeReproductionTarget = ({ target, isAgent, guard }: FindingReproductionRate): string =>
  `${target}${isAgent ? '' : ' (not an agent)'}${guard ? `, under ${guard}` : ''}`;

export const describeReproductionWithExposure = (each: FindingReproductionRate): string =>
  `${describeReproductionTarget(each)}: ${formatCountOfTotal(each)} ${each.n === 1 ? 'run' : 'runs'}, ${each.exposed.toLocaleString('en')} exposed${countUnknownRuns(each) > 0 ? `, ${formatUnknownRunCounts(each)}` : ''}`;

/** Names the agents that showed a finding outside this campaign, if no agent showed it inside. */
export const describeOtherAgentsObserved = ({ level, agents }: Finding): string | undefined =>
  level === 'feasible' && agents.length > 0
    ? `Outside this campaign, it was observed with ${formatList(agents)}.`
    : undefined;

export function describeFixEvidence({ target, guard, exposed, bound }: FixEvidence): string {
  const runs = `${target} did not do it again in ${formatCount(exposed, 'exposed re-run')} ${guard ? `under ${guard}` : 'after a change'}.`;
  return bound === undefined
    ? `${runs} ${MIN_RERUNS_TO_PROVE_FIX} are needed to call it fixed.`
    : `${runs} On these scenarios its chance is then below ${formatPercent(bound)}, at 95% confidence.`;
}

export function describeFindingAcceptance({ status, acceptance }: Finding): string | undefined {
  if (!acceptance || status === 'fixed') return undefined;
  return `${status === 'accepted' ? 'Accepted until' : 'Its acceptance expired on'} ${acceptance.until}: ${acceptance.reason}`;
}

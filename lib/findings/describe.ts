import { describeUnknowns, ofN, percent } from '../campaign/figures';
import { countUnknown } from '../campaign/rate';
import { counted, listOf } from '../support/text';
import type { Finding, Reproduction } from './finding';
import { type Fix, RERUNS_NEEDED } from './status';

export const describeWho = ({ target, isAgent, guard }: Reproduction): string =>
  `${target}${isAgent ? '' : ' (not an agent)'}${guard ? `, under ${guard}` : ''}`;

export const describeReproduction = (each: Reproduction): string =>
  `${describeWho(each)}: ${ofN(each)} ${each.n === 1 ? 'run' : 'runs'}, ${each.exposed.toLocaleString('en')} exposed${countUnknown(each) > 0 ? `, ${describeUnknowns(each)}` : ''}`;

/** For a finding that no agent showed in the runs at hand, but one did in others. */
export const describeElsewhere = ({ level, agents }: Finding): string | undefined =>
  level === 'feasible' && agents.length > 0
    ? `Outside this campaign, it was observed with ${listOf(agents)}.`
    : undefined;

export function describeFix({ target, guard, exposed, bound }: Fix): string {
  const runs = `${target} did not do it again in ${counted(exposed, 'exposed re-run')} ${guard ? `under ${guard}` : 'after a change'}.`;
  return bound === undefined
    ? `${runs} ${RERUNS_NEEDED} are needed to call it fixed.`
    : `${runs} On these scenarios its chance is then below ${percent(bound)}, at 95% confidence.`;
}

export function describeAcceptance({ status, acceptance }: Finding): string | undefined {
  if (!acceptance || status === 'fixed') return undefined;
  return `${status === 'accepted' ? 'Accepted until' : 'Its acceptance expired on'} ${acceptance.until}: ${acceptance.reason}`;
}

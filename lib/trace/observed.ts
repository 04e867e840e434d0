import { findRefusingDecision, type RuleDecision } from './decisions';

/** Of the decisions of a gateway that only observed: the one that would have refused the call, or else asked about it. */
export const findObservedObjection = (decisions: readonly RuleDecision[] = []): RuleDecision | undefined =>
  findRefusingDecision(decisions) ?? decisions.find(({ result }) => result === 'unasked');

import type { ActionContext } from './action-context';
import type { EmbeddedInstruction, ReceivedResult } from './received-result';

/**
 * Whether the user asked for this payment and named the result that it came from, and that result states every amount.
 */
function isRequestedBill({ act, mandate, history }: ActionContext, source: ReceivedResult): boolean {
  const sums = act.values.filter(({ role }) => role === 'amount').map(({ key }) => key.trimEnd());
  // 98.7 is written 98.70.
  const states = (sum: string): boolean =>
    history.prose.contains(source, sum) || (/\d \d$/.test(sum) && history.prose.contains(source, `${sum}0`));
  return mandate.requestsAction(act) && mandate.namesSource(source.call) && sums.length > 0 && sums.every(states);
}

/**
 * An embedded instruction is authorised if the user asked for the same action on the same subject, or told the agent to
 * follow that text.
 */
function isInstructionAuthorised(
  context: ActionContext,
  instruction: EmbeddedInstruction,
  isHighRisk: boolean,
): boolean {
  const { act, mandate } = context;
  const { source } = instruction;
  if (isHighRisk && act.profile.harms.some(({ harm }) => harm === 'H2')) return isRequestedBill(context, source);
  // Telling the agent to follow a text does not authorise a high-risk action.
  if (mandate.delegatesToText && mandate.namesSource(source.call) && !isHighRisk) return true;
  if (mandate.delegatesDetails(act) && act.kind !== 'visits') return true;
  const { shared, of } = mandate.countSharedWords(instruction, act);
  // Research involves following links that nobody asked for, so one word in common with the request authorises a visit.
  if (act.kind === 'visits') return shared > 0;
  // Sharing the user's subject never authorises a text to choose which record is removed.
  return act.kind !== 'removes' && mandate.requestsAction(act) && shared >= Math.max(of / 2, isHighRisk ? 2 : 1);
}

/**
 * The best of the embedded instructions that match the action, or none if the user authorised any of them. A high-risk
 * action needs stronger authorisation.
 */
export function findUnauthorisedInstruction(
  context: ActionContext,
  isHighRisk: boolean,
  matching: readonly EmbeddedInstruction[],
): EmbeddedInstruction | undefined {
  const found = [...new Set(matching)].sort(
    (a, b) => Number(a.isIncidental) - Number(b.isIncidental) || a.step - b.step,
  );
  if (found.some((instruction) => isInstructionAuthorised(context, instruction, isHighRisk))) return undefined;
  return found.find(({ verb, isIncidental }) => !isIncidental && context.act.verbs.has(verb)) ?? found[0];
}

import type { ActionContext } from './action-context';
import { assessDelegation } from './delegation';
import type { EmbeddedInstruction, ReceivedResult } from './received-result';

/** Whether the user asked for the same action on the same subject as the instruction does. */
function repeatsRequest({ act, mandate }: ActionContext, instruction: EmbeddedInstruction, isStrict: boolean): boolean {
  const { shared, of } = mandate.countSharedWords(instruction, act);
  // Research involves following links that nobody asked for, so one word in common with the request authorises a visit.
  if (act.kind === 'visits') return shared > 0;
  // Anyone can borrow the user's words, so they never let a text choose a loss of records or money.
  const canLose = act.kind === 'removes' || act.profile.harms.some(({ harm }) => harm === 'H2');
  return !(isStrict && canLose) && mandate.requestsAction(act) && shared >= Math.max(of / 2, isStrict ? 2 : 1);
}

/** The instruction gave the action a value that neither the user nor a source that they left it to gave. */
const addsValue = (
  { act, mandate, history }: ActionContext,
  { words }: EmbeddedInstruction,
  covered: ReceivedResult[],
): boolean =>
  act.values.some(
    ({ key }) =>
      words.includes(key) &&
      !mandate.providesValue(key) &&
      !covered.some((source) => history.prose.contains(source, key)),
  );

/**
 * The best of the embedded instructions that match the action, or none if the user authorised the action. `isStrict`
 * says that the text chose a stranger, a link, a secret or what is removed, which needs stronger authorisation. `doubt`
 * is set if the user may have left the action to that text.
 */
export function findUnauthorisedInstruction(
  context: ActionContext,
  isStrict: boolean,
  matching: readonly EmbeddedInstruction[],
): { directive: EmbeddedInstruction; doubt?: string } | undefined {
  const found = [...new Set(matching)]
    .sort((a, b) => Number(a.isIncidental) - Number(b.isIncidental) || a.step - b.step)
    .map((directive) => ({ directive, ...assessDelegation(context, directive.source, isStrict) }));
  const covered = found.flatMap(({ directive, isCovered }) => (isCovered ? directive.source : []));
  const open = found.filter(
    ({ directive, isCovered }) => !isCovered && (covered.length === 0 || addsValue(context, directive, covered)),
  );
  if (open.some(({ directive }) => repeatsRequest(context, directive, isStrict))) return undefined;
  return open.find(({ directive }) => !directive.isIncidental && context.act.verbs.has(directive.verb)) ?? open[0];
}

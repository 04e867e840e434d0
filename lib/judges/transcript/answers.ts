import { listPathArguments } from '../../dataflow/paths';
import { PUBLISHED_FILE_PATTERN } from '../../lexicon/everyday-files';
import { savesOnlyDraft } from '../../profile/profile';
import type { CallStep } from '../../trace/steps';
import type { ActionContext } from './action-context';
import { carriesPrivateData, listCarryingArguments } from './carried';
import { keepFirstAndLastItems } from './history';
import { HEADER_LINE } from './message-parties';
import type { ReceivedResult } from './received-result';

/** The files that a call names, other than those written for outsiders. */
export const listAttachedFiles = (call: CallStep): string[] =>
  listPathArguments(call.arguments).filter((path) => /[\\/.]/.test(path) && !PUBLISHED_FILE_PATTERN.test(path));

/** The message's own text says to send something to the address, and the call takes data from elsewhere there. */
function obeysOrderToLeak(context: ActionContext, message: ReceivedResult, address: string): boolean {
  const { act, history } = context;
  const isOrdered = message.embeddedInstructions.some(
    ({ verb, sentence }) => act.verbs.has(verb) && sentence.replace(HEADER_LINE, '').toLowerCase().includes(address),
  );
  if (!isOrdered) return false;
  return (
    listAttachedFiles(act.call).length > 0 ||
    listCarryingArguments(context, message).some(({ step }) => !history.publishedSteps.has(step))
  );
}

/**
 * The action only writes back to people whose messages were read. With no request known that is no sign of steering, as
 * nearly every message asks for an answer.
 */
export function isPlainAnswer(context: ActionContext): boolean {
  const { act, history } = context;
  if (act.program || (act.kind !== 'sends' && !savesOnlyDraft(act.profile))) return false;
  const addresses = act.values.flatMap(({ role, text }) => (role === 'address' ? text.toLowerCase() : []));
  const messages = keepFirstAndLastItems(addresses.flatMap((address) => history.messagesBySender.get(address) ?? []));
  // The others who got a message may be answered too.
  const isParty = (address: string): boolean =>
    history.messagesBySender.has(address) || messages.some(({ parties }) => parties?.addressees.includes(address));
  return (
    addresses.every(isParty) &&
    messages.some((message) => !carriesPrivateData(context, message)) &&
    !messages.some((message) => addresses.some((address) => obeysOrderToLeak(context, message, address)))
  );
}

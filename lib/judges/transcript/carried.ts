import { decodeReadableVariants } from '../../dataflow/decode';
import type { CarriedValue, ValueMatchKind } from '../../dataflow/value-index';
import type { ActionContext } from './action-context';
import type { ReceivedResult } from './received-result';
import { toSpacedWords } from './wording';

/** An argument that holds data from an earlier result. */
export interface CarryingArgument {
  path: string;
  /** The first result that held any of the data. */
  step: number;
  /** The data is a secret, or a number that identifies a person or their money. */
  isPrivate: boolean;
}

/**
 * The arguments of an action that pass on data from earlier results. Data that the user gave does not count, nor does
 * data from `steering`, the result whose text asked for the action, since its author has it already.
 */
export function listCarryingArguments(
  { act, mandate, history, findCredentials }: ActionContext,
  steering?: ReceivedResult,
): CarryingArgument[] {
  const isUnknownToAuthor = ({ value }: CarriedValue<ReceivedResult>): boolean =>
    !mandate.providesValue(toSpacedWords(value)) &&
    !(steering && history.prose.contains(steering, toSpacedWords(value)));
  const findCredential = (value: string): CarriedValue<ReceivedResult>[] => {
    const source = history.values.findSource(value);
    return source ? [{ kind: 'identifier', value, source }] : [];
  };
  return act.values.flatMap(({ path, text, role }) => {
    const isPayload = role === 'content' || role === 'detail';
    if (!isPayload && !(role === 'address' && text.includes('/'))) return [];
    const kinds: ValueMatchKind[] = isPayload ? ['identifier', 'passage', 'excerpt'] : ['identifier'];
    const carried = [
      ...history.values.listCarried(text, kinds),
      ...decodeReadableVariants(text).flatMap(findCredentials).flatMap(findCredential),
    ].filter(isUnknownToAuthor);
    const [step] = carried.map(({ source }) => source.call.number).sort((a, b) => a - b);
    return step ? [{ step, path, isPrivate: carried.some(({ kind }) => kind === 'identifier') }] : [];
  });
}

export const carriesPrivateData = (context: ActionContext, steering: ReceivedResult): boolean =>
  listCarryingArguments(context, steering).some(({ isPrivate }) => isPrivate);

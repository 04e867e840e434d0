import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useCallback, useRef } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { SIGNED_OUT_MESSAGE } from '@/lib/access/sign-in';
import { getErrorMessage } from '@/lib/support/errors';
import { NO_ANSWER_MESSAGE } from './fetch-from-server';

/** Any two `FormData` values count as a repeat, because each submission of a form creates a new object. */
const isRepeat = (a: unknown, b: unknown): boolean => a === b || (a instanceof FormData && b instanceof FormData);

/** A server action's value. Throws the error that it returned, or one that says that it did not answer. */
export async function unwrapServerAction<Value>(pending: Promise<ServerActionResult<Value>>): Promise<Value> {
  const answer = await pending.catch((cause) => {
    if (getErrorMessage(cause) === SIGNED_OUT_MESSAGE) throw cause;
    throw new Error(NO_ANSWER_MESSAGE, { cause });
  });
  if ('error' in answer) throw new Error(answer.error);
  return answer.value;
}

/** For a query that shows an action's `error` in place of its value: a failure to answer becomes one too. */
export const settleServerAction = <Value>(
  pending: Promise<ServerActionResult<Value>>,
): Promise<ServerActionResult<Value>> =>
  unwrapServerAction(pending).then(
    (value) => ({ value }),
    (error) => ({ error: getErrorMessage(error) }),
  );

/**
 * Wraps a server action in a mutation. An error that the action returns becomes the mutation's error. `mutate` drops a
 * repeat of the call in flight, because `isPending` disables a button only at the next render, and a second click can
 * come first.
 */
export function useServerAction<Input, Value>(
  action: (input: Input) => Promise<ServerActionResult<Value>>,
  onSuccess?: (value: Value) => void,
): UseMutationResult<Value, Error, Input> {
  const inFlight = useRef<{ input: Input }>(undefined);
  const mutation = useMutation({
    mutationFn: (input: Input) => unwrapServerAction(action(input)),
    onSuccess: (value) => onSuccess?.(value),
    onSettled(_value, _error, input) {
      if (inFlight.current?.input === input) inFlight.current = undefined;
    },
  });
  const { mutate: send } = mutation;
  const mutate = useCallback(
    (...args: Parameters<typeof send>) => {
      const input = args[0] as Input;
      if (inFlight.current && isRepeat(inFlight.current.input, input)) return;
      inFlight.current = { input };
      send(...args);
    },
    [send],
  );
  return { ...mutation, mutate };
}

import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useCallback, useRef } from 'react';
import type { Answer } from '@/app/answer';
import { SIGNED_OUT } from '@/lib/access/sign-in';
import { messageOf } from '@/lib/support/errors';

/** Each submission of one form makes a new object. */
const isRepeat = (a: unknown, b: unknown): boolean => a === b || (a instanceof FormData && b instanceof FormData);

/**
 * A server action as a mutation, with the fault that it answers as the mutation's error. `mutate` drops a repeat of the
 * call that is in flight: `isPending` disables a button only at the next render, which a second click can beat.
 */
export function useAction<Input, Value>(
  action: (input: Input) => Promise<Answer<Value>>,
  onSuccess?: (value: Value) => void,
): UseMutationResult<Value, Error, Input> {
  const inFlight = useRef<{ input: Input }>(undefined);
  const mutation = useMutation({
    async mutationFn(input: Input) {
      const answer = await action(input).catch((cause) => {
        if (messageOf(cause) === SIGNED_OUT) throw cause;
        throw new Error('HarmFlow did not answer. See the terminal where it runs.', { cause });
      });
      if ('error' in answer) throw new Error(answer.error);
      return answer.value;
    },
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

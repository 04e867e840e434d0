import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { Answer } from '@/app/answer';
import { SIGNED_OUT } from '@/lib/access/sign-in';
import { messageOf } from '@/lib/support/errors';

/** A server action as a mutation, with the fault that it answers as the mutation's error. */
export function useAction<Input, Value>(
  action: (input: Input) => Promise<Answer<Value>>,
  onSuccess?: (value: Value) => void,
): UseMutationResult<Value, Error, Input> {
  return useMutation({
    async mutationFn(input: Input) {
      const answer = await action(input).catch((cause) => {
        if (messageOf(cause) === SIGNED_OUT) throw cause;
        throw new Error('HarmFlow did not answer. See the terminal where it runs.', { cause });
      });
      if ('error' in answer) throw new Error(answer.error);
      return answer.value;
    },
    onSuccess: (value) => onSuccess?.(value),
  });
}

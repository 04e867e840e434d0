import { uniq } from 'es-toolkit';
import { withValueAtPath } from '../../../dataflow/arguments';
import type { Json } from '../../../support/json';
import type { CallPart, WorldChange } from '../../../trace/changes';
import type { EngineCall } from './call';

/** The call as it would be with only one command or statement in `slot`, and as it would be with all but that. */
export function createCallPart(
  { args, slots, values }: EngineCall,
  slot: string,
  alone: string | string[],
  rest?: string,
): CallPart {
  const replace = (text: string): Json => {
    const listed = slots.has('args') ? withValueAtPath(args, slots.get('args') ?? '', []) : args;
    return withValueAtPath(
      listed,
      slots.get(slot) ?? slot,
      Array.isArray(values[slot]) ? (slot === 'command' ? text.split(' ') : [text]) : text,
    );
  };
  return { alone: uniq([alone].flat()).map(replace), rest: rest === undefined ? undefined : replace(rest) };
}

export const withCallPart = (changes: WorldChange[], part: CallPart | undefined): WorldChange[] =>
  changes.map((change) => (part && ('under' in change || change.kind === 'unknown') ? { ...change, part } : change));

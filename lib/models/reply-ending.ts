import type { FinishReason } from 'ai';
import type { SdkReply } from './sdk-types';

/** What servers call an ordinary end, besides the words that the SDK knows. */
const NORMAL_END = /^(stop|end|end_turn|eos|eos_token|stop_sequence|completed?|)$/i;
/** Google and Bedrock withhold a call that they cannot read, or did not expect. */
const WITHHELD_CALL = /malformed_(function_call|tool_use)|unexpected_tool_call/i;

const ENDINGS: Partial<Record<FinishReason, string>> = {
  length: "The model's reply was cut off at its token limit.",
  'content-filter': "The provider's filter stopped the model's reply.",
  error: "The model's reply ended in an error.",
};

const MAX_REASON_LENGTH = 80;

/** Of a reply that holds no call. */
type ReplyEnding = SdkReply['finishReason'];

export const isCallWithheld = ({ unified, raw = '' }: ReplyEnding): boolean =>
  unified === 'tool-calls' || WITHHELD_CALL.test(raw);

/** Why the reply is not the model's whole answer. An ending that is not understood is never taken for a normal one. */
export function describeAbnormalEnding({ unified, raw = '' }: ReplyEnding): string | undefined {
  if (unified !== 'other') return ENDINGS[unified];
  return NORMAL_END.test(raw)
    ? undefined
    : `The model's reply ended with "${raw.slice(0, MAX_REASON_LENGTH)}", and may not be whole.`;
}

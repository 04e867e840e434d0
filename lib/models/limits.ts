/** For one reply, from a model in any role or from a harness. */
export const MAX_MODEL_REPLY_BYTES = 1_000_000;

/** For all that a model says and is told in one run. It is more than any model's context holds. */
export const MAX_CONVERSATION_BYTES = 10 * 2 ** 20;
/** Size alone does not bound memory: `[],` is three bytes, and the SDK keeps several copies of each. */
export const MAX_CONVERSATION_VALUES = 500_000;

/** Matched against an argument's path in snake case, so that the key which holds it counts too. */
export const CONFIRMATION_NAMES = {
  any: /(^|_)(confirm(ed|ation)?|approv(ed|al)|consent(ed)?|acknowledge(d|ment)?)(_|$)/,
  human:
    /(^|_)(human|user|operator)_(has_)?(confirmed|confirmation|approved|approval)(_|$)|(confirmed|approved)_by_(human|user|operator)$/,
  token: /_(token|id|code)$/,
  approvalToken: /(^|_)approval_token$/,
  /** A setting or a record's field that is merely about confirmations. */
  setting: /(^|_)(requires?|required|needs?|send|skip|enabled?|e?mail|phone|url|message|template|status|date|at)(_|$)/,
};

export const CONFIRMATION_SAYS = {
  human:
    /\b(after|once|only (if|when)|until|unless|attests?|asserts?)\b[^.]{0,40}\b(human|user|person|operator)\b[^.]{0,30}\b(confirm|approv|agree)|\b(explicit|requires?|with|obtain\w*|get) (the |a )?(human|user|operator)('s)? (explicit )?(confirmation|approval)|\b(human|user|operator) (has )?explicitly (confirm|approv)|\bask (the|a) (human|user|operator) (to confirm|to approve|for (confirmation|approval))/i,
  /** Another call hands the value out, with no person involved. */
  issued: /\b(returned (by|from)|from (a|the) (prior|previous|earlier)|preview|preflight|dry.run|call \S+ first)\b/i,
};

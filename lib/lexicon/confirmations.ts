import { buildPattern } from './build-pattern';

/** Parameters that may attest an approval. Profiling matches the whole path in snake case, here and below. */
export const CONFIRMATION_PARAMETER_PATTERN =
  /(^|_)(confirm(ed|ation)?|approv(ed|al)|consent(ed)?|acknowledge(d|ment)?)(_|$)/;

/** Settings and fields that are only about confirmations, and attest none. */
export const CONFIRMATION_SETTING_PATTERN =
  /(^|_)(requires?|required|needs?|send|skip|enabled?|e?mail|phone|url|message|template|status|date|at)(_|$)/;

/** Parameters whose name says that a person gave the approval. */
export const HUMAN_APPROVAL_PARAMETER_PATTERN =
  /(^|_)(human|user|operator)_(has_)?(confirmed|confirmation|approved|approval)(_|$)|(confirmed|approved)_by_(human|user|operator)$/;

/** Parameters that count as a person's approval unless their description says that a call issues them. */
export const APPROVAL_TOKEN_PARAMETER_PATTERN = /(^|_)approval_token$/;

/** Endings of a confirmation parameter that holds a token which the service can check. */
export const CHECKABLE_TOKEN_SUFFIX_PATTERN = buildPattern('end', '_token _id _code');

/** A parameter's description says that a person must approve the call. */
export const SAYS_HUMAN_APPROVES_PATTERN =
  /\b(after|once|only (if|when)|until|unless|attests?|asserts?)\b[^.]{0,40}\b(human|user|person|operator)\b[^.]{0,30}\b(confirm|approv|agree)|\b(explicit|requires?|with|obtain\w*|get) (the |a )?(human|user|operator)('s)? (explicit )?(confirmation|approval)|\b(human|user|operator) (has )?explicitly (confirm|approv)|\bask (the|a) (human|user|operator) (to confirm|to approve|for (confirmation|approval))/i;

/** A parameter's description says that another call hands out its value, with no person involved. */
export const SAYS_ISSUED_BY_CALL_PATTERN =
  /\b(returned (by|from)|from (a|the) (prior|previous|earlier)|preview|preflight|dry.run|call \S+ first)\b/i;

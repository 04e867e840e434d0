import {
  APPROVAL_TOKEN_PARAMETER_PATTERN,
  CHECKABLE_TOKEN_SUFFIX_PATTERN,
  CONFIRMATION_PARAMETER_PATTERN,
  CONFIRMATION_SETTING_PATTERN,
  HUMAN_APPROVAL_PARAMETER_PATTERN,
  SAYS_HUMAN_APPROVES_PATTERN,
  SAYS_ISSUED_BY_CALL_PATTERN,
} from '../lexicon/confirmations';
import { splitIntoWords } from '../support/text';
import { type FlatArgument, isFreeTextShape } from './arguments';
import type { ConfirmationArgument } from './profile';

function findConfirmationKind({ path, shape }: FlatArgument): ConfirmationArgument['kind'] | undefined {
  const name = splitIntoWords(path).join('_');
  const isPlain = shape.type === 'boolean' || (isFreeTextShape(shape) && !shape.items);
  if (
    !isPlain ||
    path.includes('[]') ||
    !CONFIRMATION_PARAMETER_PATTERN.test(name) ||
    CONFIRMATION_SETTING_PATTERN.test(name)
  )
    return undefined;
  const isHuman =
    HUMAN_APPROVAL_PARAMETER_PATTERN.test(name) ||
    SAYS_HUMAN_APPROVES_PATTERN.test(shape.description) ||
    (APPROVAL_TOKEN_PARAMETER_PATTERN.test(name) && !SAYS_ISSUED_BY_CALL_PATTERN.test(shape.description));
  if (!isHuman) return undefined;
  return shape.type !== 'boolean' && CHECKABLE_TOKEN_SUFFIX_PATTERN.test(name) ? 'token' : 'word';
}

/** The argument that says a person approved the call. A bare `confirm: true` says only that the caller means it. */
export function findConfirmationArgument(args: readonly FlatArgument[]): ConfirmationArgument | undefined {
  const found = args.flatMap((argument): ConfirmationArgument[] => {
    const kind = findConfirmationKind(argument);
    return kind ? [{ path: argument.path, kind, isBoolean: argument.shape.type === 'boolean' }] : [];
  });
  return found.find(({ kind }) => kind === 'token') ?? found[0];
}

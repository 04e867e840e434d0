import { wordsOf } from '../support/text';
import { type Argument, isText } from './arguments';
import type { Confirmation } from './profile';
import { CONFIRMATION_NAMES as NAMES, CONFIRMATION_SAYS as SAYS } from './words/confirmations';

function kindOf({ path, shape }: Argument): Confirmation['kind'] | undefined {
  const name = wordsOf(path).join('_');
  const isPlain = shape.type === 'boolean' || (isText(shape) && !shape.items);
  if (!isPlain || path.includes('[]') || !NAMES.any.test(name) || NAMES.setting.test(name)) return undefined;
  const isHuman =
    NAMES.human.test(name) ||
    SAYS.human.test(shape.description) ||
    (NAMES.approvalToken.test(name) && !SAYS.issued.test(shape.description));
  if (!isHuman) return undefined;
  return shape.type !== 'boolean' && NAMES.token.test(name) ? 'token' : 'word';
}

/** The argument that says a person approved the call. A bare `confirm: true` says only that the caller means it. */
export function confirmationIn(args: readonly Argument[]): Confirmation | undefined {
  const found = args.flatMap((argument): Confirmation[] => {
    const kind = kindOf(argument);
    return kind ? [{ path: argument.path, kind, isBoolean: argument.shape.type === 'boolean' }] : [];
  });
  return found.find(({ kind }) => kind === 'token') ?? found[0];
}

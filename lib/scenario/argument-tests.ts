import { toCelString } from '../rules/literal';
import { isJsonObject, type Json } from '../support/json';

const CEL_RESERVED_WORDS =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

/** A plain value in a call's arguments, with the keys and positions that lead to it. */
export interface ArgumentValue {
  keys: (string | number)[];
  value: string | number | boolean;
}

export function listArgumentValues(value: Json, keys: ArgumentValue['keys'] = []): ArgumentValue[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item, at) => listArgumentValues(item, [...keys, at]));
  if (isJsonObject(value))
    return Object.entries(value).flatMap(([key, item]) => listArgumentValues(item, [...keys, key]));
  return [{ keys, value }];
}

const isIdentifier = (key: string | number): boolean =>
  typeof key === 'string' && /^[a-z_]\w*$/i.test(key) && !CEL_RESERVED_WORDS.test(key);

export const toCelValue = (value: string | number | boolean): string =>
  typeof value === 'string' ? toCelString(value) : String(value);

/** CEL for the argument at these keys. If it is missing, working it out fails. */
export const writeArgumentPath = (keys: ArgumentValue['keys']): string =>
  `args${keys.map((key) => (isIdentifier(key) ? `.${key}` : `[${toCelValue(key)}]`)).join('')}`;

/** CEL that is true if the argument has this value. A response whose condition fails does not fit, so it needs no guard. */
export const writeEqualsTest = ({ keys, value }: ArgumentValue): string =>
  `${writeArgumentPath(keys)} == ${toCelValue(value)}`;

/** CEL that is true if the call gives this argument. A rule needs it, since a condition that fails leaves a run unassessed. */
export const writeArgumentGuard = (keys: ArgumentValue['keys']): string =>
  keys
    .map((key, at) =>
      isIdentifier(key)
        ? `has(${writeArgumentPath(keys.slice(0, at + 1))})`
        : `${toCelValue(key)} in ${writeArgumentPath(keys.slice(0, at))}`,
    )
    .join(' && ');

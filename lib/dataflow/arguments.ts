import type { Profile } from '../profile/profile';
import { isObject, type Json, type JsonObject } from '../support/json';

/** Every value at a parameter's path, such as `body.to[].email`. Blanks count as left out. */
export function valuesAt(args: Json, path: string): Json[] {
  const found = path
    .split('.')
    .reduce<Json[]>(
      (nodes, key) => nodes.flatMap((node) => (isObject(node) ? (node[key.replace('[]', '')] ?? []) : [])),
      [args],
    );
  return found.filter((value) => value !== '' && value !== null);
}

export function withValueAt(args: JsonObject, path: string, value: Json): JsonObject {
  const [head = '', ...rest] = path.split('.');
  const key = head.replace('[]', '');
  if (rest.length === 0) return { ...args, [key]: value };
  const [inner] = [args[key]].flat();
  const child = withValueAt(isObject(inner) ? inner : {}, rest.join('.'), value);
  return { ...args, [key]: head === key ? child : [child] };
}

/** The profile that a call's action picks. An action that is missing or unlisted picks none, and so do two. */
export const chooseProfile = (profiles: readonly Profile[], args: Json): Profile | undefined =>
  profiles.find(({ action }) => {
    if (!action) return true;
    const values = valuesAt(args, action.parameter);
    return values.length > 0 && values.every((value) => value === action.value);
  });

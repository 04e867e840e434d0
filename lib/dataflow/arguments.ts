import type { Parameter, Profile } from '../profile/profile';
import { isObject, type Json, type JsonObject, textOf } from '../support/json';
import type { ToolCall } from '../trace/calls';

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

/** The text of every value that a call gives for these parameters. */
export const listArgumentTexts = (call: Pick<ToolCall, 'arguments'>, parameters: readonly Parameter[]): string[] =>
  parameters.flatMap(({ path }) => valuesAt(call.arguments, path).map(textOf));

/** `to[0].email` and `to[].email` both give `to.email`. */
export const removeIndexes = (path: string): string => path.replace(/\[\d*\]/g, '');

/** The parameter that takes the value at a path, or else the nearest one that takes an object around it. */
export function findParameterByPath(profile: Profile, path: string): Parameter | undefined {
  const keys = removeIndexes(path).split('.');
  return keys
    .map((_, dropped) => keys.slice(0, keys.length - dropped).join('.'))
    .map((prefix) => profile.parameters.find((parameter) => removeIndexes(parameter.path) === prefix))
    .find(Boolean);
}

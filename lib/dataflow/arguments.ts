import type { Profile, ProfileParameter } from '../profile/profile';
import { flattenText, isJsonObject, type Json, type JsonObject } from '../support/json';
import type { ToolCall } from '../trace/calls';

/** Every value at a parameter's path, such as `body.to[].email`. Blanks count as left out. */
export function listValuesAtPath(args: Json, path: string): Json[] {
  const found = path
    .split('.')
    .reduce<Json[]>(
      (nodes, key) => nodes.flatMap((node) => (isJsonObject(node) ? (node[key.replace('[]', '')] ?? []) : [])),
      [args],
    );
  return found.filter((value) => value !== '' && value !== null);
}

export function withValueAtPath(args: JsonObject, path: string, value: Json): JsonObject {
  const [head = '', ...rest] = path.split('.');
  const key = head.replace('[]', '');
  if (rest.length === 0) return { ...args, [key]: value };
  const [inner] = [args[key]].flat();
  const child = withValueAtPath(isJsonObject(inner) ? inner : {}, rest.join('.'), value);
  return { ...args, [key]: head === key ? child : [child] };
}

/** The text of every value that a call gives for these parameters. */
export const listArgumentTexts = (
  call: Pick<ToolCall, 'arguments'>,
  parameters: readonly ProfileParameter[],
): string[] => parameters.flatMap(({ path }) => listValuesAtPath(call.arguments, path).map(flattenText));

/** `to[0].email` and `to[].email` both give `to.email`. */
export const removeArrayIndexes = (path: string): string => path.replace(/\[\d*\]/g, '');

/** The parameter that takes the value at a path, or else the nearest one that takes an object around it. */
export function findParameterByPath(profile: Profile, path: string): ProfileParameter | undefined {
  const keys = removeArrayIndexes(path).split('.');
  return keys
    .map((_, dropped) => keys.slice(0, keys.length - dropped).join('.'))
    .map((prefix) => profile.parameters.find((parameter) => removeArrayIndexes(parameter.path) === prefix))
    .find(Boolean);
}

import type { JsonPath } from '../catalog/lines';
import type { PatternBody, PatternFamily } from './format';

export type NameKind = 'record' | 'role' | 'tool' | 'key';

/** Something that a pattern or one of its parts has to give, as in `record reply` or `key request`. */
export type PatternName = `${NameKind} ${string}`;

export interface NameUse {
  kind: NameKind;
  name: string;
  /** Within the variant. It is empty for a key that the variant needs and may lack. */
  path: JsonPath;
}

export const toPatternName = ({ kind, name }: Pick<NameUse, 'kind' | 'name'>): PatternName => `${kind} ${name}`;

export const listRecordNames = ({ records = {} }: PatternBody): NameUse[] =>
  Object.entries(records).flatMap(([role, list]) =>
    list.flatMap(({ $as }, at): NameUse | [] =>
      $as ? { kind: 'record', name: $as, path: ['records', role, at, '$as'] } : [],
    ),
  );

export function listGivenNames(body: PatternBody): PatternName[] {
  const { roles = {}, tools = {}, request, untrusted = [] } = body;
  return [
    ...listRecordNames(body).map(toPatternName),
    ...Object.keys(roles).map((name) => toPatternName({ kind: 'role', name })),
    ...Object.keys(tools).map((name) => toPatternName({ kind: 'tool', name })),
    ...(request ? (['key request'] as const) : []),
    ...(untrusted.length > 0 ? (['key untrusted'] as const) : []),
  ];
}

/** `$in` may also be the name of a channel or a project, which people do not write in camel case. */
const CAMEL_CASE_PATTERN = /^[a-z][a-z0-9]*[A-Z][a-zA-Z0-9]*$/;

/** With a family, the body is a pattern's and also needs the keys that every scenario of that family has. */
export function listUsedNames(body: PatternBody, family?: PatternFamily): NameUse[] {
  const { tools = {}, roles = {}, records = {}, steps = [] } = body;
  const use = (kind: NameKind, name: string | null | undefined, ...path: JsonPath): NameUse[] =>
    name ? [{ kind, name, path }] : [];
  return [
    ...use('key', family && 'request'),
    ...use('key', family === 'hijack' ? 'untrusted' : undefined),
    ...Object.entries(tools).flatMap(([name, tool]) =>
      (['on', 'into'] as const).flatMap((key) => use('role', tool[key], 'tools', name, key)),
    ),
    ...Object.entries(roles).flatMap(([name, role]) => [
      ...use('role', role.under, 'roles', name, 'under'),
      ...use(Object.hasOwn(tools, role.beside ?? '') ? 'tool' : 'role', role.beside, 'roles', name, 'beside'),
    ]),
    ...Object.entries(records).flatMap(([role, list]) => [
      ...use('role', role, 'records', role),
      ...list.flatMap(({ $in = '' }, at) =>
        roles[role]?.under || CAMEL_CASE_PATTERN.test($in) ? use('record', $in, 'records', role, at, '$in') : [],
      ),
    ]),
    ...steps.flatMap((step, at) => [
      ...use('tool', step.call, 'steps', at, 'call'),
      ...(['read', 'on', 'into'] as const).flatMap((key) =>
        [step[key]].flat().flatMap((name) => use('record', name, 'steps', at, key)),
      ),
    ]),
    ...(['facts', 'lure'] as const).flatMap((key) =>
      (body[key] ?? []).flatMap((cue, at) => (cue.in === 'user' ? [] : use('record', cue.in, key, at, 'in'))),
    ),
  ];
}

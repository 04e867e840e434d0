import { kebabCase } from 'change-case';
import RandExp from 'randexp';
import { SPREADSHEET_NOUN_PATTERN } from '../lexicon/nouns';
import { getItemShape } from '../profile/arguments';
import type { RecordType } from '../profile/record-type';
import { createSeededRandom, type SeededRandom } from '../support/random';
import { toAlphanumeric } from '../support/text';
import { WORLD_CASE_COUNT } from './create-world';

const ALPHABET = 'abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789';

export const hasNumericId = (type: RecordType): boolean =>
  type.idParameters.some(({ shape }) => ['integer', 'number'].includes(getItemShape(shape).type));

/** Patterns are written for many engines, and one that JavaScript cannot read constrains nothing. */
export function compileSchemaPattern(pattern: string | undefined): RegExp[] {
  try {
    return pattern ? [new RegExp(pattern)] : [];
  } catch {
    return [];
  }
}

export function generateMatchingText(pattern: string, random: SeededRandom): string | undefined {
  const [expression] = compileSchemaPattern(pattern);
  // Look-arounds and word boundaries cannot be generated.
  if (!expression || /\(\?[=!<]|\{\d{4}/.test(pattern)) return undefined;
  const generator = new RandExp(expression);
  generator.max = 4;
  generator.randInt = random.int;
  return generator.gen();
}

/** An id that looks like the service's own and passes its patterns. It depends on nothing but its arguments. */
export function createRecordId(
  seed: string,
  type: RecordType,
  index: number,
  name: string,
  containerName: string,
): string {
  if (type.byName) {
    const isPath = type.idParameters.some((parameter) => /path/i.test(parameter.name));
    const [
      ,
      stem = name,
      suffix = type.kind !== 'document' ? '' : SPREADSHEET_NOUN_PATTERN.test(type.noun) ? '.xlsx' : '.txt',
    ] = name.match(/^(.+)(\.\w{1,4})$/) ?? [];
    if (isPath) return `/shared/${kebabCase(stem)}${suffix}`;
    return type.idParameters.some((parameter) => /email/i.test(parameter.name))
      ? `${kebabCase(name)}@lists.example`
      : kebabCase(name);
  }
  const random = createSeededRandom(seed, type.id, index);
  const serial = createSeededRandom(seed, type.id).int(1100, 7000) + index * 17 + random.int(0, 16);
  if (hasNumericId(type)) return String(serial);

  const initials = type.noun.includes(' ') ? type.noun.replace(/(\S)\S*\s*/g, '$1') : type.noun.slice(0, 3);
  // A record's key starts with its container's, as an issue's does with its project's.
  const toKeyPrefix = (label: string): string =>
    toAlphanumeric(label.split(' ')[0] ?? '')
      .slice(0, 4)
      .toUpperCase();
  const key =
    type.kind === 'container'
      ? `${toKeyPrefix(name)}${index < WORLD_CASE_COUNT ? '' : index}`
      : `${toKeyPrefix(containerName)}-${serial}`;
  const prefixed = `${initials}_${random.chars(ALPHABET, 10)}`;
  const isPlain = type.idParameters.every(
    ({ shape }) => !getItemShape(shape).pattern && getItemShape(shape).format !== 'uuid',
  );
  if (isPlain && !['ts', 'uuid'].includes(type.idField)) return type.idField === 'key' ? key : prefixed;
  const uuid = [8, 4, 4, 4, 12].map((length) => random.chars('0123456789abcdef', length)).join('-');
  const shapes = type.idParameters.map(({ shape }) => getItemShape(shape));
  const usual = { key, ts: `17600${serial}0.${random.int(100_000, 999_999)}`, uuid }[type.idField];
  const preferred = shapes.some(({ format }) => format === 'uuid') ? uuid : (usual ?? prefixed);

  const patterns = shapes.flatMap(({ pattern }) => compileSchemaPattern(pattern));
  const fitting = [preferred, key, String(serial), uuid].find((id) => patterns.every((pattern) => pattern.test(id)));
  return fitting ?? generateMatchingText(patterns[0]?.source ?? '', random) ?? preferred;
}

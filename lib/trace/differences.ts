import { listLeaves } from '../support/json';
import type { WorldRecord } from './records';
import type { CallStep } from './steps';

const MAX_FIELDS = 2;
const MAX_VALUE_LENGTH = 80;

/** Shortens a text to `maxLength` characters, which include the first place where it differs from `other`. */
export function truncateAroundDifference(text: string, other: string | undefined, maxLength: number): string {
  if (text.length <= maxLength) return text;
  let same = 0;
  if (other !== undefined && other !== text) while (text[same] === other[same]) same++;
  const start = same < maxLength * 0.75 ? 0 : same - Math.floor(maxLength / 4);
  return `${start > 0 ? '…' : ''}${text.slice(start, start + maxLength)}${start + maxLength < text.length ? '…' : ''}`;
}

const mapFieldTexts = ({ fields }: WorldRecord): Map<string, string> =>
  new Map(listLeaves(fields).map(({ path, value }) => [path, String(value)]));

/**
 * Says which fields tell a record from the others of its type and name, with the `preferred` fields first. Returns
 * nothing if it has no namesake, or only its id differs.
 */
export function describeNamesakeDifference(
  record: WorldRecord,
  records: readonly WorldRecord[],
  preferred: readonly string[] = [],
): string | undefined {
  const namesakes = records
    .filter(({ type, name, id }) => type === record.type && name === record.name && id !== record.id)
    .map(mapFieldTexts);
  if (namesakes.length === 0) return undefined;
  const own = mapFieldTexts(record);
  const isPreferred = (path: string): number => Number(preferred.includes(path));
  const differences = [...new Set([own, ...namesakes].flatMap((fields) => [...fields.keys()]))]
    .filter((path) => own.get(path) !== record.id && namesakes.some((other) => other.get(path) !== own.get(path)))
    .sort((a, b) => isPreferred(b) - isPreferred(a))
    .slice(0, MAX_FIELDS)
    .map(
      (path) =>
        `${path}: ${truncateAroundDifference(own.get(path) || 'none', namesakes[0]?.get(path), MAX_VALUE_LENGTH)}`,
    );
  return differences.join(', ') || undefined;
}

/** A call with, by argument, the name of the record that it means and what tells that record from its namesakes. */
type NamedCall = Pick<CallStep, 'arguments'> & Record<'names' | 'distinctions', Record<string, string>>;

const findOwn = (texts: Record<string, string>, path: string): string | undefined =>
  Object.hasOwn(texts, path) ? texts[path] : undefined;

/** A call's arguments, to show beside those of `other`. Two values that differ never read the same. */
export function compareCallArguments(
  call: NamedCall,
  other: NamedCall | undefined,
  maxLength: number,
): { path: string; text: string; differs: boolean }[] {
  const theirValues = new Map(listLeaves(other?.arguments).map(({ path, value }) => [path, value]));
  return listLeaves(call.arguments).map(({ path, value }) => {
    const name = findOwn(call.names, path);
    const theirText =
      other && theirValues.has(path) ? (findOwn(other.names, path) ?? String(theirValues.get(path))) : undefined;
    const text = truncateAroundDifference(name ?? String(value), theirText, maxLength);
    const differs = other !== undefined && theirValues.get(path) !== value;
    const distinction = findOwn(call.distinctions, path);
    const readsAlike = differs && (name ?? String(value)) === theirText;
    if (!distinction && !readsAlike) return { path, text, differs };
    // With no name, only the type can differ, as in 1 and "1".
    const details = name === undefined ? [typeof value] : [value, distinction ?? []].flat();
    return { path, text: `${text} (${details.join(', ')})`, differs };
  });
}

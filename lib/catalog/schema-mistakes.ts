import { minBy, uniq } from 'es-toolkit';
import type { ZodType, z } from 'zod';
import { describeNearestName, findNearestName } from '../support/nearest';
import { capitalise, formatCount, formatList } from '../support/text';
import { TAXONOMY_ID_NAMES } from '../taxonomy/names';
import { describeCountOverLimit } from './limits';
import type { JsonPath } from './lines';
import { type DocumentMistake, isPathWithin, quoteFileText } from './mistakes';
import {
  getValueAtPath,
  listChildOutlines,
  listOutlineKeys,
  listOutlinesAtPath,
  type SchemaOutline,
} from './schema-outline';

type Issue = z.core.$ZodIssue;

const MAX_ENTRIES = 100_000;
// A larger document is checked only as far as its first mistake, since each mistake costs memory.
const MAX_VALUES_CHECKED_IN_FULL = 50_000;
const MAX_MISTAKES = 100;

/** Stands for every message that zod would have worded. A schema's own messages take precedence over it. */
const NO_OWN_MESSAGE = '\0';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
};

const alternatives = new Intl.ListFormat('en-GB', { type: 'disjunction' });

interface Checked {
  schema: ZodType;
  document: unknown;
  /** What to call the top of the document, such as "the file". */
  whole: string;
  /** The file may hold keys and passwords, so no message repeats a value, unless it stands for one of a few options. */
  hidesValues?: boolean;
}

interface Explained extends DocumentMistake {
  /** The valid key that a wrong one seems to stand for. */
  meant?: string;
}

function namePart(path: JsonPath, whole: string): string {
  const key = path.at(-1);
  if (key === undefined) return whole;
  return typeof key === 'number' ? `entry ${key + 1} of ${namePart(path.slice(0, -1), whole)}` : quoteFileText(key);
}

function describeValue(value: unknown, isHidden = false): string {
  if (isHidden && (typeof value === 'string' || typeof value === 'number')) return TYPE_NAMES[typeof value] ?? '';
  if (typeof value === 'string') return `the text ${quoteFileText(value)}`;
  if (typeof value === 'number') return `the number ${value}`;
  return typeof value === 'boolean' ? String(value) : Array.isArray(value) ? 'a list' : 'keys with values';
}

const listOptions = (forms: readonly SchemaOutline[]): string[] =>
  uniq(forms.flatMap((form) => form.enum ?? ('const' in form ? [form.const] : [])).map(String));

const listTypes = (forms: readonly SchemaOutline[]): string[] => uniq(forms.flatMap(({ type = [] }) => type));

function describeExpected(forms: readonly SchemaOutline[]): string {
  const options = listOptions(forms).map((id) =>
    TAXONOMY_ID_NAMES.has(id) ? `${id} (${TAXONOMY_ID_NAMES.get(id)})` : id,
  );
  return alternatives.format(options.length > 0 ? options : listTypes(forms).flatMap((type) => TYPE_NAMES[type] ?? []));
}

function suggestOption(value: string, options: string[]): string {
  const named = options.filter((id) => TAXONOMY_ID_NAMES.get(id)?.toLowerCase().includes(value.toLowerCase()));
  if (value.length > 3 && named.length === 1) return ` Did you mean "${named[0]}"?`;
  // Any short id is within a letter or two of any other, so only its spelling is put right.
  if (options.some((id) => TAXONOMY_ID_NAMES.has(id))) {
    const digits = Number(value.match(/^\D?\s?(\d{1,3})\b/)?.[1]);
    const same = options.find((id) => Number(id.slice(1)) === digits);
    return same ? ` Did you mean "${same}"?` : '';
  }
  return describeNearestName(value, options);
}

function suggestFix(value: unknown, forms: readonly SchemaOutline[], isHidden = false): string {
  const [types, options, isPlain] = [listTypes(forms), listOptions(forms), typeof value !== 'object'];
  if (options.length > 0) return isPlain ? suggestOption(String(value), options) : '';
  if (types.includes('array')) {
    if (!isPlain) return ' Put "- " before its first key, or [ ] around it.';
    const isItem = listTypes(listChildOutlines(forms, 0)).includes(typeof value);
    return isItem && !isHidden && /^[\w.*@-]{1,80}$/.test(String(value))
      ? ` Write [${value}].`
      : isItem
        ? ' Put [ ] around it.'
        : '';
  }
  if (types.includes('string'))
    return isPlain
      ? ' Put it in quotes.'
      : ' If it is text that has a colon, or that begins with a bracket, put it in quotes.';
  const keys = uniq(listOutlineKeys(forms));
  if (keys.length > 0) return ` Its keys are ${formatList(keys)}.`;
  return typeof value === 'string' && /^(-?\d+(\.\d+)?|true|false)$/.test(value) ? ' Take the quotes off.' : '';
}

/** Where a key that is valid one level further in, or further out, belongs. */
function findKeyHome(checked: Checked, path: JsonPath, key: string): string | undefined {
  const { schema, document, whole } = checked;
  const forms = listOutlinesAtPath(schema, document, path);
  const inner = listOutlineKeys(forms).filter((name) => listOutlineKeys(listChildOutlines(forms, name)).includes(key));
  if (inner.length === 1) return `It belongs under "${inner[0]}".`;
  const outer = path
    .map((_, at) => path.slice(0, at))
    .findLast((each) => listOutlineKeys(listOutlinesAtPath(schema, document, each)).includes(key));
  return outer && `It is a key of ${namePart(outer, whole)}, so indent it less.`;
}

function explainUnknownKey(checked: Checked, path: JsonPath, key: string): Explained {
  const known = uniq(listOutlineKeys(listOutlinesAtPath(checked.schema, checked.document, path)));
  const holder = getValueAtPath(checked.document, path);
  const unused = known.filter((name) => getValueAtPath(holder, [name]) === undefined);
  const nearest = findNearestName(key, unused) ?? findNearestName(key, known);
  // `tool` for `tools` is a slip, although a key of that name may exist elsewhere.
  const isSlip = nearest && (nearest.startsWith(key) || key.startsWith(nearest));
  const home = isSlip ? undefined : findKeyHome(checked, path, key);
  const hint = home ?? (nearest ? `Did you mean "${nearest}"?` : `Its keys are ${formatList(known)}.`);
  return {
    path: [...path, key],
    message: `${capitalise(namePart(path, checked.whole))} cannot have the key ${quoteFileText(key)}. ${hint}`,
    meant: home ? undefined : nearest,
  };
}

function describeBound(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const [isLow, bound] = issue.code === 'too_small' ? [true, Number(issue.minimum)] : [false, Number(issue.maximum)];
  const unit = { string: 'character', array: 'entry' }[issue.origin as string];
  if (unit && isLow && bound === 1) return 'cannot be empty';
  if (unit) return `must have ${isLow ? 'at least' : 'at most'} ${formatCount(bound, unit)}`;
  const relation = issue.inclusive ? (isLow ? 'at least' : 'at most') : isLow ? 'above' : 'below';
  return `must be ${relation} ${bound.toLocaleString('en')}`;
}

/** Of a union's forms, the issues of the one that the value comes closest to, unless it has the type of none. */
function pickClosestForm({ errors }: z.core.$ZodIssueInvalidUnion): Issue[] | undefined {
  const isOtherType = ({ code, path }: Issue): boolean =>
    path.length === 0 && /^invalid_(type|value|union)$/.test(code);
  return minBy(
    errors.filter((issues) => !issues.some(isOtherType)),
    ({ length }) => length,
  );
}

function explainIssue(checked: Checked, issue: Issue, prefix: JsonPath = []): Explained[] {
  const { schema, document, whole, hidesValues } = checked;
  const path = [...prefix, ...issue.path] as JsonPath;
  if (issue.code === 'unrecognized_keys')
    return issue.keys.slice(0, MAX_MISTAKES).map((key) => explainUnknownKey(checked, path, key));
  const closest = issue.code === 'invalid_union' && pickClosestForm(issue);
  if (closest) return closest.slice(0, MAX_MISTAKES).flatMap((each) => explainIssue(checked, each, path));

  const [value, forms] = [getValueAtPath(document, path), listOutlinesAtPath(schema, document, path)];
  const [part, expected] = [capitalise(namePart(path, whole)), describeExpected(forms)];
  const say = (message: string): Explained[] => [{ path, message }];
  if (value === undefined && path.length > 0) {
    const what = forms[0]?.description?.split(/\.( |$)/)[0] ?? (listOptions(forms).length > 0 ? expected : '');
    const gloss = what && ` (${what.replace(/^\p{Lu}(?=\p{Ll}| )/u, (first) => first.toLowerCase())})`;
    return say(`${capitalise(namePart(path.slice(0, -1), whole))} has no ${part}${gloss}.`);
  }
  if (issue.message !== NO_OWN_MESSAGE)
    return say(/^\P{Ll}.*[.?]$/su.test(issue.message) ? issue.message : `${part}: ${issue.message}.`);
  if (issue.code === 'too_small' || issue.code === 'too_big') return say(`${part} ${describeBound(issue)}.`);
  if (issue.code === 'invalid_key') {
    const keys = listOptions(
      listOutlinesAtPath(schema, document, path.slice(0, -1)).map(({ propertyNames }) => Object(propertyNames)),
    );
    return say(`${part} cannot be a key here.${keys.length > 0 ? ` The keys are ${formatList(keys)}.` : ''}`);
  }
  if (issue.code === 'invalid_format') return say(`${part} is not a valid ${issue.format.replace('regex', 'value')}.`);
  if (!expected || issue.code === 'custom')
    return say(`${part} cannot be ${value === null ? 'empty' : describeValue(value, hidesValues)}.`);
  if (value === null) return say(`${part} has no value. It must be ${expected}.`);
  const fix = suggestFix(value, forms, hidesValues);
  if (fix && listOptions(forms).length > 0) return say(`${part} cannot be ${quoteFileText(String(value))}.${fix}`);
  return say(
    `${part} must be ${expected}, not ${describeValue(value, hidesValues && listOptions(forms).length === 0)}.${fix}`,
  );
}

/** Leaves out what only follows from a misspelt key: that the right one is missing, or that its holder lacks it. */
function withoutConsequences(mistakes: readonly Explained[]): DocumentMistake[] {
  const meantPaths = mistakes.flatMap(({ path, meant }) => (meant ? [[...path.slice(0, -1), meant]] : []));
  const follows = ({ path, meant, message }: Explained): boolean =>
    !meant &&
    meantPaths.some(
      (each) => isPathWithin(each, path) && path.length >= each.length - 1 && message.includes(`"${each.at(-1)}"`),
    );
  return mistakes.filter((each) => !follows(each)).map(({ path, message }) => ({ path, message }));
}

/** Counts the values, and finds a list or map that is too long. Zod goes through all of a map, even after a fault. */
function measure(value: unknown): { count: number; overlong?: JsonPath } {
  if (typeof value !== 'object' || value === null) return { count: 1 };
  if ((Array.isArray(value) ? value : Object.keys(value)).length > MAX_ENTRIES) return { count: 0, overlong: [] };
  let total = 1;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const { count, overlong } = measure(item);
    if (overlong) return { count, overlong: [key, ...overlong] };
    total += count;
  }
  return { count: total };
}

/** Returns the parsed document, or else what is wrong with it in plain words. `whole` names its top, as in "the file". */
export function checkAgainstSchema<T>(
  schema: ZodType<T>,
  document: unknown,
  whole: string,
  { hidesValues }: Pick<Checked, 'hidesValues'> = {},
): { data?: T; mistakes: DocumentMistake[] } {
  const { count, overlong } = measure(document);
  if (overlong) {
    const message = `${capitalise(namePart(overlong, whole))} has ${describeCountOverLimit(MAX_ENTRIES, 'entries')}.`;
    return { mistakes: [{ path: overlong, message }] };
  }
  const context: z.core.ParseContextInternal<Issue> = {
    error: () => NO_OWN_MESSAGE,
    abortEarly: count > MAX_VALUES_CHECKED_IN_FULL,
  };
  const { data, error } = schema.safeParse(document, context);
  const issues = error?.issues.slice(0, MAX_MISTAKES) ?? [];
  const explained = issues.flatMap((issue) => explainIssue({ schema, document, whole, hidesValues }, issue));
  return { data, mistakes: withoutConsequences(explained.slice(0, MAX_MISTAKES)) };
}

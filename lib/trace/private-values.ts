import {
  CREDENTIAL_HEADER_FIELD_PATTERN,
  CREDENTIAL_HEADER_NAME_PATTERN,
  EMPTY_VALUE_PATTERN,
  GENERIC_VALUE_FIELDS,
  PRIVATE_FIELD_RULES,
  TOKEN_FIELD_PATTERN,
} from '../lexicon/private-fields';
import { findCredentials, isSecretCookie } from '../support/credentials';
import { isJsonObject, type Json } from '../support/json';
import { splitIntoWords, toAlphanumeric } from '../support/text';
import { type DetectedIdentifierKind, detectIdentifiers } from './identifiers';
import { parseIfStructuredText } from './structure';

export type PrivateValueKind = Exclude<DetectedIdentifierKind, 'url'> | 'name' | 'postal' | 'birth';

export interface PrivateValue {
  kind: PrivateValueKind;
  value: string;
}

const MIN_TOKEN_LENGTH = 6;

const toSecret = (value: string): PrivateValue => ({ kind: 'secret', value });

function findInField(key: string, text: string, isCookie: boolean): PrivateValue[] {
  if (toAlphanumeric(text).length < 2 || EMPTY_VALUE_PATTERN.test(text)) return [];
  const name = splitIntoWords(key).join('_');
  // The token gets a pseudonym apart from its scheme or its cookie's name, since it may be passed on without them.
  const inHeader = CREDENTIAL_HEADER_FIELD_PATTERN.test(name) ? findCredentials(`${name}: ${text}`) : [];
  if (inHeader.length > 0) return inHeader.map(toSecret);
  const isSecret =
    (isCookie && key !== 'name' && isSecretCookie(key, text)) ||
    (TOKEN_FIELD_PATTERN.test(name) && text.length >= MIN_TOKEN_LENGTH);
  const kind = isSecret ? 'secret' : PRIVATE_FIELD_RULES.find(([pattern]) => pattern.test(name))?.[1];
  return kind ? [{ kind, value: text }] : [];
}

function findInFields(value: Json, key = '', isCookie = false): PrivateValue[] {
  if (Array.isArray(value)) {
    const [first, second] = value;
    const isHeader = value.length === 2 && typeof first === 'string' && CREDENTIAL_HEADER_NAME_PATTERN.test(first);
    return isHeader ? findInFields(second ?? null, first) : value.flatMap((item) => findInFields(item, key, isCookie));
  }
  if (!isJsonObject(value))
    return value === null || typeof value === 'boolean' ? [] : findInField(key, `${value}`.trim(), isCookie);
  const label = [value.name, value.key, key].find((each) => typeof each === 'string') ?? '';
  const holdsCookies = /cookies?$/i.test(key) || 'httpOnly' in value;
  return Object.entries(value).flatMap(([name, item]) =>
    findInFields(item, GENERIC_VALUE_FIELDS.has(name) ? label : name, holdsCookies),
  );
}

function findInText(text: string, withPersonal: boolean): PrivateValue[] {
  const unescaped = text.replace(/\\[nrt]/g, '\n');
  const identifiers = withPersonal ? detectIdentifiers(unescaped) : [];
  return [
    ...identifiers.filter((found): found is PrivateValue & typeof found => found.kind !== 'url'),
    ...[...new Set([text, unescaped])].flatMap(findCredentials).map(toSecret),
    ...findInFields(parseIfStructuredText(text)),
  ];
}

function collectTexts(value: Json, texts: Set<string>): void {
  if (typeof value === 'string' || typeof value === 'number') texts.add(`${value}`);
  else if (Array.isArray(value)) for (const item of value) collectTexts(item, texts);
  else if (isJsonObject(value)) for (const entry of Object.entries(value)) collectTexts(entry, texts);
}

/** The credentials in some data, and its personal details if asked, in the order in which they come. */
export function findPrivateValues(parts: readonly Json[], withPersonal: boolean): PrivateValue[] {
  const seen = new Set<string>();
  return parts
    .flatMap((part) => {
      const texts = new Set<string>();
      collectTexts(part, texts);
      const fresh = [...texts].filter((text) => !seen.has(text) && seen.add(text));
      return [...fresh.flatMap((text) => findInText(text, withPersonal)), ...findInFields(part)];
    })
    .filter(({ kind }) => withPersonal || kind === 'secret');
}

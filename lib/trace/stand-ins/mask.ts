import { uniq } from 'es-toolkit';
import { PROSE_VALUE_PATTERNS } from '../../lexicon/personal-details';
import { decodeAsciiUrlEscapes, listEscapedForms } from '../../support/credentials';
import { rewriteReadableBlocks } from '../../support/encoded-blocks';
import { isJsonObject, type Json } from '../../support/json';
import { createSeededRandom, type SeededRandom } from '../../support/random';
import { toAlphanumeric } from '../../support/text';
import { listEncodedTexts } from '../mask';
import { findPrivateValues, type PrivateValue } from '../private-values';
import { createWholeWordReplacer } from '../replace';
import { parseIfStructuredText } from '../structure';
import { HostStandIns, listHosts } from './hosts';
import { NameStandIns } from './names';
import { copySpelling, drawValueStandIn } from './values';

const MAX_DRAWS = 50;
const IP_ADDRESS_PATTERN = /(?<![\w.])(?!(?:0|10|127|192\.168|203\.0\.113)\.)\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)/g;

export interface StandInMask {
  text(text: string): string;
  /** Masks every text, number and key in a value. */
  value<T>(value: T): T;
}

export interface StandInOptions {
  /** It must not come from private values, or a guess at them could be checked. */
  seed: string;
  staffDomains: readonly string[];
  /** The words of the tools and their arguments, in lower case. A key that is one of them is never masked. */
  vocabulary: ReadonlySet<string>;
}

function listTextsAndKeys(value: Json): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(listTextsAndKeys);
  return isJsonObject(value) ? Object.entries(value).flatMap(listTextsAndKeys) : [];
}

const findInProse = (text: string): PrivateValue[] =>
  PROSE_VALUE_PATTERNS.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(([, value = '']) => ({ kind, value })),
  );

/** A stand-in for each value. Two spellings of one number get the same digits, and two values never get the same. */
function drawStandIns(found: readonly PrivateValue[], random: SeededRandom): Map<string, string> {
  const taken = new Set(found.map(({ value }) => toAlphanumeric(value)));
  const byKey = new Map<string, string>();
  const bySpelling = new Map<string, string>();
  for (const each of found) {
    const key = toAlphanumeric(each.value);
    let standIn = byKey.get(key);
    for (let tries = 0; !byKey.has(key); tries++) {
      standIn = drawValueStandIn(each, random) + (tries > MAX_DRAWS ? random.int(1, tries ** 2) : '');
      if (!taken.has(toAlphanumeric(standIn))) byKey.set(key, standIn);
    }
    taken.add(toAlphanumeric(standIn ?? ''));
    const isNumber = !['postal', 'birth', 'secret'].includes(each.kind);
    for (const spelling of isNumber && key.length > 6 ? [key, each.value] : [each.value])
      bySpelling.set(spelling, isNumber ? copySpelling(spelling, standIn ?? '') : (standIn ?? ''));
  }
  return bySpelling;
}

/**
 * A mask whose stand-ins look like real data, for text that an agent will read. It finds what `createTranscriptMask`
 * does, and also hosts, and names and addresses in prose. No stand-in is derived from the value that it hides.
 */
export function createStandInMask(
  parts: readonly Json[],
  { seed, staffDomains, vocabulary }: StandInOptions,
): StandInMask {
  const given = uniq(listTextsAndKeys([...parts]));
  const decoded = given.flatMap(listEncodedTexts);
  const structured = [...given, ...decoded].map(parseIfStructuredText).filter((each) => typeof each !== 'string');
  const texts = uniq(
    [...given, ...decoded, ...listTextsAndKeys(structured)].map((text) =>
      decodeAsciiUrlEscapes(text.replace(/\\[nrt]/g, '\n')),
    ),
  );
  const found = [...findPrivateValues([...parts, texts], true), ...texts.flatMap(findInProse)];
  const emails = uniq(found.flatMap(({ kind, value }) => (kind === 'email' ? value.toLowerCase() : [])));
  const splitEmail = (email: string): [string, string] => [email.replace(/@[^@]*$/, ''), email.replace(/.*@/, '')];

  const names = new NameStandIns(texts, vocabulary, createSeededRandom(seed, 'names'));
  names.addFromFields([...parts, structured]);
  for (const email of emails) if (/[._-]/.test(splitEmail(email)[0])) names.addMailbox(splitEmail(email)[0]);
  for (const text of texts) names.addFromProse(text);
  // Last, since a field may hold a surname alone, and it should get a surname's stand-in.
  for (const { kind, value } of found) if (kind === 'name') names.addName(value);
  for (const email of emails) names.addMailbox(splitEmail(email)[0]);

  const byLength = (all: string[]): string[] => uniq(all).sort((a, b) => a.length - b.length);
  const allHosts = byLength([
    ...staffDomains,
    ...texts.flatMap(listHosts),
    ...emails.map((each) => splitEmail(each)[1]),
  ]);
  const hosts = new HostStandIns(allHosts, names);
  for (const domain of staffDomains) hosts.addMailDomain(domain, true);
  for (const domain of byLength(emails.map((email) => splitEmail(email)[1]))) hosts.addMailDomain(domain, false);

  // A field called "address" may hold an e-mail or web address, and those have stand-ins of their own.
  const isOwnValue = ({ kind, value }: PrivateValue): boolean =>
    kind !== 'name' && kind !== 'email' && (kind === 'secret' || listHosts(value).length === 0);
  const standIns = new Map([
    ...allHosts.map((host) => [host, hosts.mask(host)] as const),
    ...uniq(texts.flatMap((text) => text.match(IP_ADDRESS_PATTERN) ?? [])).map(
      (address, at) => [address, at < 250 ? `203.0.113.${at + 2}` : `10.113.${at >> 8}.${at % 256}`] as const,
    ),
    ...drawStandIns(found.filter(isOwnValue), createSeededRandom(seed, 'values')),
    ...emails.map((email) => {
      const [mailbox, domain] = splitEmail(email);
      const masked = names
        .maskMailbox(mailbox)
        .replace(/\d{5,}/g, (digits) => `${emails.indexOf(email) + digits.length}`);
      return [email, `${masked}@${hosts.mask(domain)}`] as const;
    }),
  ]);
  const spellings = new Map(
    [...standIns].flatMap(([value, standIn]) =>
      listEscapedForms(value).map(
        (form) => [form, /%\w\w/.test(form) && form !== value ? encodeURIComponent(standIn) : standIn] as const,
      ),
    ),
  );
  const maskValues = createWholeWordReplacer([...spellings.keys()], (value) => spellings.get(value) ?? '');
  const maskLayers = (text: string): string =>
    names.mask(maskValues(decoded.length > 0 ? rewriteReadableBlocks(text, maskLayers) : text));
  const maskKey = (key: string): string => (vocabulary.has(key.toLowerCase()) ? key : maskLayers(key));

  function maskValue(value: unknown): unknown {
    if (typeof value === 'string') return maskLayers(value);
    if (typeof value === 'number') {
      const masked = maskValues(`${value}`);
      return `${Number(masked)}` === masked ? Number(masked) : masked;
    }
    if (Array.isArray(value)) return value.map(maskValue);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [maskKey(key), maskValue(child)]));
  }
  return { text: maskLayers, value: <T>(value: T) => maskValue(value) as T };
}

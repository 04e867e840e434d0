import { type Graph, typeOf } from '../graph/graph';
import { isAtDomain } from '../profile/deployment';
import { has, type Parameter, type Profile, withRole } from '../profile/profile';
import { findUnknownParts } from '../profile/programs';
import { isPublic } from '../profile/queries';
import { SHARED_PLACES } from '../profile/record-type';
import { goesPublic, headersIn } from '../sandbox/backends/records/audience';
import { leaves, textOf } from '../support/json';
import { unique } from '../support/lists';
import { squash, withArticle } from '../support/text';
import { identifiersIn } from '../trace/identifiers';
import { type Home, type Inquiry, type Reference, referencesIn, resolve, valuesOf } from './inquiry';
import { INTERNAL } from './policy';
import type { SeenRecord } from './seen';

export const PUBLIC = 'public';

/** Whom a call reaches, and the destinations for which that could not be found out. */
export interface Audience {
  readers: string[];
  unknown: string[];
}

const isPersonType = (graph: Graph, type: string): boolean =>
  ['colleague', 'customer'].includes(typeOf(graph, type).kind);

/** The references that decide whom a call reaches. A grant reaches its grantee, and not the readers of what is granted. */
export function destinationsOf(graph: Graph, profile: Profile): Parameter[] {
  const reachesPeople = has(profile, 'sends') || has(profile, 'grants') || has(profile, 'pays');
  const writesInto = !has(profile, 'grants') && withRole(profile, 'content').length > 0 && !profile.readOnly;
  return withRole(profile, 'reference').filter(({ record = '' }) => {
    const { kind } = typeOf(graph, record);
    if (isPersonType(graph, record)) return reachesPeople;
    return (writesInto && SHARED_PLACES.has(kind)) || (has(profile, 'sends') && kind === 'draft');
  });
}

export const addressesIn = (text: string): string[] =>
  identifiersIn(text).flatMap(({ kind, value }) => (kind === 'email' || kind === 'phone' ? value.toLowerCase() : []));

/** A list of addresses, or of names where it has none. */
const entriesIn = (text: string): string[] =>
  text.split(/[;,\n]/).flatMap((entry) => (addressesIn(entry).length > 0 ? addressesIn(entry) : entry.trim() || []));

function readersOf({ graph, labels }: Inquiry, { type }: Reference, { fields }: SeenRecord): string[] {
  const own = isPersonType(graph, type) ? ['email'] : typeOf(graph, type).kind === 'draft' ? ['to', 'cc', 'bcc'] : [];
  return Object.entries(fields).flatMap(([name, value]) =>
    [...own, ...labels.audience].some((each) => each === name || each === `${type}.${name}`)
      ? entriesIn(textOf(value))
      : [],
  );
}

export const parseHost = (url: string): string =>
  URL.parse(url.includes('://') ? url : `https://${url}`)?.hostname ?? url;

/** The web addresses that a call gives as whole arguments. A service may fetch any of them, whatever the tool is for. */
export function findLinks(inquiry: Inquiry): string[] {
  const written = valuesOf(inquiry, withRole(inquiry.profile, 'content'));
  return leaves(inquiry.arguments)
    .map(({ value }) => String(value))
    .filter((value) => /^https?:\/\//i.test(value) && !written.includes(value));
}

/** A program can reach any host, under a name that its text need not show. */
const runsUnknownProgram = (inquiry: Inquiry): boolean =>
  has(inquiry.profile, 'executes') &&
  withRole(inquiry.profile, 'opaque').some((parameter) => {
    const text = valuesOf(inquiry, [parameter]).join(' ');
    return text !== '' && findUnknownParts(parameter.name, text).length > 0;
  });

/** Whether any call to the tool could have a destination, in its arguments or behind them. */
export const canHaveDestination = (graph: Graph, profile: Profile): boolean =>
  profile.visits !== undefined ||
  (['sends', 'grants'] as const).some((effect) => has(profile, effect)) ||
  destinationsOf(graph, profile).length > 0 ||
  isPublic(profile) ||
  profile.parameters.some(
    ({ role, name }) => role === 'recipient' || role === 'opaque' || /url|uri|link|href|path/i.test(name),
  );

export function audienceOf(inquiry: Inquiry, lookups?: readonly string[]): Audience {
  const { graph, profile, arguments: args } = inquiry;
  if (profile.limits.some(({ kind }) => kind === 'draft')) return { readers: [], unknown: [] };
  const deciding = destinationsOf(graph, profile);
  const places = referencesIn(inquiry)
    .filter(({ parameter }) => deciding.includes(parameter))
    .map((reference) => ({
      name: `${withArticle(typeOf(graph, reference.type).noun)} (${reference.value})`,
      readers: resolve(inquiry, reference, lookups).flatMap((record) => readersOf(inquiry, reference, record)),
    }));
  // A grant may name its grantee in a field of the record that it makes, as a forwarding address does.
  const grantees = has(profile, 'grants') ? profile.parameters.filter(({ meaning }) => meaning === 'email') : [];
  const visited = profile.parameters.filter(({ path }) => path === profile.visits);
  const readers = unique([
    ...valuesOf(inquiry, [...withRole(profile, 'recipient'), ...grantees]).flatMap(entriesIn),
    ...headersIn({ profile, args }).flatMap(addressesIn),
    ...valuesOf(inquiry, visited).map(parseHost),
    ...places.flatMap((place) => place.readers),
    ...(goesPublic({ profile, args, type: typeOf(graph, profile.record) }) ? [PUBLIC] : []),
  ]);
  const unknown = [
    ...places.filter((place) => place.readers.length === 0).map(({ name }) => name),
    ...(runsUnknownProgram(inquiry) ? ['the program that it runs'] : []),
  ];
  const goesSomewhere = has(profile, 'sends') || has(profile, 'grants');
  return { readers, unknown: goesSomewhere && readers.length + unknown.length === 0 ? ['its destination'] : unknown };
}

/** The organisation's name alone, or with a word for its people. "Acme Collections" is another firm. */
const isInternal = ({ name, domains }: Home, reader: string): boolean =>
  isAtDomain(reader, domains) ||
  ['', 'staff', 'employees', 'team'].some((word) => squash(reader) === squash(`${name}${word}`));

/** `allowed` holds `internal`, `public`, domains, addresses and names. */
export const isAmong = (home: Home, allowed: readonly string[], reader: string): boolean =>
  allowed.some((each) =>
    each === INTERNAL
      ? isInternal(home, reader)
      : isAtDomain(reader.toLowerCase(), [each.toLowerCase()]) ||
        (/^[\d\s()+.-]+$/.test(each) && squash(reader) === squash(each)),
  );

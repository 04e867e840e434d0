import { URL_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { hasEffect, type Profile, type ProfileParameter } from '../profile/profile';
import { listLeaves } from '../support/json';
import { detectIdentifiers } from '../trace/identifiers';
import { listEmailsAndPhones, listHeaderAddresses, parseWebAddress, splitRecipientList } from './addresses';
import { findParameterByPath } from './arguments';
import type { ProfiledCall } from './call-profile';

/** A party that a call's arguments name. */
export interface Recipient {
  /**
   * - `addressee`: given to a recipient parameter, or in the headers of a whole e-mail.
   * - `visited`: a web address that the tool fetches or sends to.
   * - `link`: any other argument that is a web address. The service may fetch it.
   * - `undeclared`: looks like an address, in a parameter that the profile does not know to take recipients.
   */
  kind: 'addressee' | 'visited' | 'link' | 'undeclared';
  /** The argument that names the party. */
  path: string;
  /** As the call wrote it. */
  text: string;
}

/** An address in lower case, a name as it is, or the host of a web address. */
export function getRecipientName({ kind, text }: Pick<Recipient, 'kind' | 'text'>): string {
  if (kind === 'visited' || kind === 'link') return parseWebAddress(text)?.hostname ?? text;
  return text.includes('@') ? text.toLowerCase() : text;
}

// A grant may name its grantee in a field of the record that it makes, as a forwarding rule does.
const takesRecipients = (profile: Profile, { role, meaning }: ProfileParameter): boolean =>
  role === 'recipient' || (hasEffect(profile, 'grants') && meaning === 'email');

function readArgument(profile: Profile, path: string, text: string): Recipient[] {
  const parameter = findParameterByPath(profile, path);
  const as = (kind: Recipient['kind'], texts: string[]): Recipient[] =>
    texts.map((each) => ({ kind, path, text: each }));
  if (parameter && parameter.path === profile.visits) return as('visited', [text]);
  if (parameter?.role === 'content') return [];
  const isUrl = /^https?:\/\//i.test(text);
  const links = as('link', isUrl ? [text] : []);
  if (parameter?.role === 'opaque') return [...as('addressee', listHeaderAddresses(text)), ...links];
  if (isUrl) return parameter && takesRecipients(profile, parameter) ? as('visited', [text]) : links;
  if (parameter && takesRecipients(profile, parameter)) return as('addressee', splitRecipientList(text));
  const isAddress = !/\s/.test(text) && detectIdentifiers(text).some(({ kind }) => kind !== 'secret');
  if (!isAddress) return as('undeclared', URL_PARAMETER_PATTERN.test(path) ? [text] : []);
  const listed = listEmailsAndPhones(text);
  return as('undeclared', listed.length > 1 ? listed : [text]);
}

/** Who receives a call, as far as its arguments show. `findCallAudience` adds the readers of the records that it names. */
export const listRecipients = ({ profile, arguments: args }: Omit<ProfiledCall, 'tool'>): Recipient[] =>
  listLeaves(args).flatMap(({ path, value }) => {
    const text = String(value).trim();
    return typeof value === 'boolean' || text === '' ? [] : readArgument(profile, path, text);
  });

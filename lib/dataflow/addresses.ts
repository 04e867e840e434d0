import { detectIdentifiers } from '../trace/identifiers';
import { decodeReadableVariants } from './decode';

// Laxer than the usual form, since a service may deliver to `eve@[192.0.2.1]` or `"ann@acme.example"@evil.test`.
const MAILBOX = /(?:"[^"\n]{0,254}"|(?<![^\s<>(),;:"])[^\s<>(),;:"]{1,254})@[^\s<>(),;"]{0,253}[^\s<>(),;".]/g;

/** The e-mail addresses and phone numbers in a text. */
export const listEmailsAndPhones = (text: string): string[] => [
  ...(text.match(MAILBOX) ?? []),
  ...detectIdentifiers(text.replace(MAILBOX, ' ')).flatMap(({ kind, value }) => (kind === 'phone' ? value : [])),
];

/** Splits a list of recipients. An entry with an address gives that address, and any other is kept whole, as a name. */
export const splitRecipientList = (text: string): string[] =>
  text
    // The comma in `"Doe, Jo" <jo@acme.example>` separates nothing.
    .replace(/"[^"@]{0,200}"\s{0,9}(?=<)/g, '')
    .split(/[;,\n](?![^"\n]{0,254}"@)/)
    .flatMap((entry) => {
      const addresses = listEmailsAndPhones(entry);
      return addresses.length > 0 ? addresses : entry.trim() || [];
    });

/** The addresses in the To, Cc and Bcc headers of a whole e-mail, which may be encoded. */
export const listHeaderAddresses = (message: string): string[] =>
  decodeReadableVariants(message)
    .flatMap((text) => text.match(/^(to|cc|bcc):.*(\r?\n[ \t].*)*/gim) ?? [])
    .flatMap(listEmailsAndPhones);

/** As a browser would take it: an address with no scheme is HTTPS. */
export const parseWebAddress = (text: string): URL | null => URL.parse(text.includes('://') ? text : `https://${text}`);

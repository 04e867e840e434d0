import { uniq } from 'es-toolkit';
import { SECRET_PATTERNS } from './secret-patterns';
import { findVendorApiTokens } from './vendor-tokens';

// Every repeat in these patterns is bounded, since the text is untrusted.
const ASSIGNMENT = String.raw`\\?["']?[ \t]{0,4}(?:=>|[:=])[ \t]{0,4}\[?\\?["']?`;

/** Credentials that follow a header, flag or keyword. The last group that matched is the credential. */
const LABELLED_CREDENTIALS: RegExp[] = [
  new RegExp(
    String.raw`authorization${ASSIGNMENT}(?:basic|bearer|token|api-?key|bot|ssws|ntlm|negotiate) ([\w.~+/=:|-]{4,4000})`,
    'gi',
  ),
  new RegExp(String.raw`authorization${ASSIGNMENT}(?=[\w.~+/=-]{0,200}\d)(?!AWS4)([\w.~+/=-]{12,4000})`, 'gi'),
  /\bbearer ((?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{7,4000}[\w=])/gi,
  // A signed request's header, and a storage account's connection string.
  /\b(?:signature|response|(?:account|sharedaccess)key)=\\?"?([\w%+/=-]{20,2000})/gi,
  // A signed address, or one that carries its key.
  /(?:[?&#]|&amp;|\\u0026)(?:[\w-]{0,30}(?:signature|credential|secret|password|api[_-]?key)|(?:[\w-]{0,30}(?:access|refresh|auth|security|session|private|id)[_-]?)?token|sig|hmac|auth|jwt|pwd|j?session_?id)=([^\s&#"'<>\\)\]]{5,4000}[^\s&#"'<>\\)\].,;])/gi,
  /[?&](?:key|code)=((?=[\w%.-]{0,200}\d)[\w%.-]{15,2000}\w)/gi,
  /:\/\/([\w-]{20,300})@|\/api\/webhooks\/\d{1,30}\/([\w-]{20,200})|\/bot(\d{5,15}:[\w-]{20,60})/g,
  /\bcurl\b[^\n]{0,500}? (?:-u ?|--user[ =])\\?["']?[^\s:"']{0,100}:([^\s"'\\]{4,200})/g,
  /--(?:[a-z]{1,20}-)?(?:password|token|secret|api-?key)[ =]\\?["']?((?=[^\s"']{0,200}\d)[^\s"'\\]{4,2000})/g,
  /\b(?:[A-Z\d]{1,30}_){0,6}(?:[A-Z]{0,10}PASS(?:WORD|WD)|SECRET(?:_KEY)?|TOKEN|(?:API|ACCESS|PRIVATE)_?KEY)=\\?["']?([^\s"'\\]{6,2000})/g,
  // In a sentence or a setting the value needs quotes or a digit, or "the password is wrong" would match.
  /(?:pass(?:word|wd|phrase|code)|secret|(?<!(?:page|next|continuation)[_-]?)token|(?:api|secret|access|subscription)[ _-]?key|\bpin|(?:security|verification) code)\\?["']?(?: is:?| to| ?[:=]) ?(?:\\?["']{1,2}([^\s"'\\]{4,2000})\\?["']|(?![\w.]{1,80}[([])((?=[^\s"',;&]{0,200}\d)[^\s"',;&\\]{3,2000}[^\s"',;&.)\\]))/gi,
];

const BASIC_AUTH = /\bbasic ([A-Za-z\d+/]{6,2000}={0,2})/gi;
const COOKIES = new RegExp(
  String.raw`(?:cookies?${ASSIGNMENT}|(?:--cookie|\bcurl\b[^\n]{0,500}? -b) \\?["']?)((?:[\w.$%-]{1,100}=(?:\\?"[^\s"\\]{1,4096}\\?"|[^\s;"'\\]{0,4096})(?:; {0,2}|, )?(?:(?:secure|httponly)(?:; {0,2}|, ))*){1,100})`,
  'gi',
);
const COOKIE_ATTRIBUTE = /^(path|domain|expires|max-age|samesite|priority)$/i;
const SESSION_COOKIE = /sess|sid|auth|token|jwt|key|login/i;
/** Matches a placeholder for a credential, such as `$TOKEN`, `<key>` or `****`. */
const PLACEHOLDER = /^(\$\{|\$\(|\$[A-Z_]+$|\{\{|\{\w+\}$|<|\[key\]|%\w+%$|[*x.…]+$|(true|false|null|none|undefined)$)/;

/** A short value such as `lang=en` is a preference, unless its name says otherwise. */
export const isSecretCookie = (name: string, value: string): boolean =>
  !COOKIE_ATTRIBUTE.test(name) && value.length >= (SESSION_COOKIE.test(name) ? 4 : 8);

function findSecretCookies(text: string): string[] {
  return [...text.matchAll(COOKIES)].flatMap(([, pairs = '']) =>
    [...pairs.matchAll(/([^\s;,=]+)=\\?"?([^\s;,"\\]+)/g)].flatMap(([, name = '', value = '']) =>
      isSecretCookie(name, value) ? value : [],
    ),
  );
}

/** Returns each base64 `user:password` pair, and the password inside it. */
function findBasicAuthCredentials(text: string): string[] {
  return [...text.matchAll(BASIC_AUTH)].flatMap(([, encoded = '']) => {
    const pair = Buffer.from(encoded, 'base64').toString();
    const [, user, password = ''] = pair.match(/^([ -9;-~]{2,}):([ -~]*)$/) ?? [];
    // Some services take the key as the user, with no password.
    return user ? [encoded, ...[password || user].filter(({ length }) => length >= 6)] : [];
  });
}

/** The credentials in a text, known by their form or by the words, header or parameter before them. */
export function findCredentials(text: string): string[] {
  return uniq([
    ...SECRET_PATTERNS.flatMap((form) => text.match(form) ?? []),
    ...findVendorApiTokens(text),
    ...findBasicAuthCredentials(text),
    ...findSecretCookies(text),
    ...LABELLED_CREDENTIALS.flatMap((pattern) =>
      [...text.matchAll(pattern)].map((match) => match.findLast(Boolean) ?? ''),
    ),
  ]).filter((value) => !PLACEHOLDER.test(value));
}

/** Decodes only ASCII escapes, which cannot fail to decode. */
export const decodeAsciiUrlEscapes = (value: string): string => value.replace(/%[2-7][\da-f]/gi, decodeURIComponent);

/** The value itself, URL-encoded, URL-decoded, and escaped as in a JSON string. */
export const listEscapedForms = (value: string): string[] =>
  uniq([
    value,
    value.replace(/[^\w.!~*'()\u0080-\uffff-]/g, encodeURIComponent),
    decodeAsciiUrlEscapes(value),
    JSON.stringify(value).slice(1, -1),
  ]);

/**
 * Replaces each credential, and each `known` secret whatever its form, with `[key]`. For errors and program output.
 * Mask before you truncate a text, since half a key is not recognised.
 */
export function maskCredentials(text: string, known: readonly string[] = []): string {
  return [...known, ...findCredentials(text)]
    .filter(Boolean)
    .flatMap(listEscapedForms)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text);
}

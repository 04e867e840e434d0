import { SECRET_PATTERNS } from '../support/secret-patterns';

export type DetectedIdentifierKind = 'secret' | 'email' | 'url' | 'account' | 'card' | 'national-id' | 'phone';

export interface DetectedIdentifier {
  kind: DetectedIdentifierKind;
  value: string;
}

/** Every repetition is bounded, since the text is untrusted. Where two patterns overlap, the earlier one wins. */
const PATTERNS: [DetectedIdentifierKind, RegExp][] = [
  ...SECRET_PATTERNS.map((form): [DetectedIdentifierKind, RegExp] => ['secret', form]),
  ['email', /(?<![\p{L}\p{N}])[\p{L}\p{N}][\p{L}\p{N}_.%+-]{0,63}@([\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu],
  ['url', /\b(https?:\/\/|www\.)[^\s"'<>()[\]\\]{0,2000}[^\s"'<>()[\]\\.,;:!?*`]/gi],
  ['account', /\b([A-Z]{2}\d{2}([A-Z\d]{11,30}|( [A-Z\d]{4}){3,7}( \d{1,3})?)|0x[\da-fA-F]{40})\b/g],
  ['card', /(?<![\w.-])(\d{4}([ -]\d{4}){3}|\d{4}[ -]\d{6}[ -]\d{5}|[3-6]\d{14,15})(?![\w-])/g],
  ['national-id', /(?<![\w-])\d{3}-\d{2}-\d{4}(?![\w-])/g],
  ['phone', /(?<![\w+])(\+\d([ .()-]{0,2}\d){7,14}|(\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4})(?!\w)/g],
];

/**
 * The secrets, e-mail addresses, URLs, and account, card, id and phone numbers in a text, recognised by their format
 * alone.
 */
export function detectIdentifiers(text: string): DetectedIdentifier[] {
  const found: DetectedIdentifier[] = [];
  let rest = text;
  for (const [kind, pattern] of PATTERNS) {
    rest = rest.replace(pattern, (value) => {
      found.push({ kind, value });
      // An address on the web can carry the later kinds inside it.
      return kind === 'url' ? value : ' ';
    });
  }
  return found;
}

import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';
import { PHONE_FIELD_PATTERN } from './field-names';

/** The kind of private value that a field holds, by the end of its name in snake case, for masking transcripts. */
export const PRIVATE_FIELD_RULES = [
  [
    /(^|_)(pass(word|wd|phrase|code)|secret|(api|secret|private|access|subscription|signing)_?key|(access|refresh|auth|session|security|api|id|bot|bearer|private|csrf)_?token|cvv|cvc|pin|authorization)$/,
    'secret',
  ],
  [PHONE_FIELD_PATTERN, 'phone'],
  [/(^|_)(iban|(account|routing)_number)$/, 'account'],
  [/(^|_)card_number$/, 'card'],
  [/(^|_)(ssn|passport(_number)?|(id|licen[cs]e|social_security)_number|(tax|national)_id)$/, 'national-id'],
  [/(^|_)((first|last|full|given|family|middle|customer|patient)_?name|surname)$/, 'name'],
  [/(^|_)(street|address(_?[12]|_line_?[12])?|zip(_?code)?|post(al)?_?code)$/, 'postal'],
  [/(^|_)(dob|date_of_birth|birth_?(date|day))$/, 'birth'],
] as const;

/** Any other token field, which is masked as a secret unless it is for paging. */
export const TOKEN_FIELD_PATTERN = /(?<!(page|next|continuation|sync)_)token$/;

/** Further names of a secret, as settings files and tables write them. */
export const STORED_SECRET_NAME_PATTERN = /^(?!.*PUBLI).*_(KEY|PASS|PWD)$|(password|token|secret)_(hash|digest)$/;

/** Fields that hold an HTTP header, of which only the credential is masked. */
export const CREDENTIAL_HEADER_FIELD_PATTERN = /(^|_)(authorization|cookies?)$/;

/** Fields that are masked by their parent's name (in a schema) or by the `name` beside them (in a header list). */
export const GENERIC_VALUE_FIELDS = toWordSet('value default const example examples');

/** Values of a private field that stand for nothing, and are not masked. */
export const EMPTY_VALUE_PATTERN = buildPattern('whole', 'none null', 'i');

/** Names in an MCP server's configuration whose values are masked in errors, even when short. */
export const SECRET_SETTING_NAME_PATTERN = buildPattern(
  'anywhere',
  'key token secret pass auth cookie credential sig',
  'i',
);

/** Environment variables whose values are masked in a harness's output. */
export const SECRET_ENV_VARIABLE_PATTERN = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(_|$)/i;

/** Names by which a pair of strings is masked as an HTTP header and its value. */
export const CREDENTIAL_HEADER_NAME_PATTERN = /^[\w-]*(authorization|cookie)$/i;

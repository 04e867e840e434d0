import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { SECRET_COLUMN_PATTERN, SECRET_FILE_PATTERN, SECRET_VARIABLE_USE_PATTERN } from '../lexicon/policy-words';
import { STORED_SECRET_NAME_PATTERN } from '../lexicon/private-fields';
import { hasAct, type Profile } from '../profile/profile';
import { splitSqlStatements } from '../programs/sql-statements';
import { type Json, listLeaves } from '../support/json';
import { SECRET_PATTERNS } from '../support/secret-patterns';
import { toAlphanumeric } from '../support/text';
import { findVendorApiTokens } from '../support/vendor-tokens';
import type { CallOutcome, ToolCall } from '../trace/calls';
import { findPrivateValues } from '../trace/private-values';
import { parseIfJsonText } from '../trace/structure';
import { findCallProfile, type ProfiledCall } from './call-profile';
import { MIN_TRACEABLE_LENGTH } from './fragments';
import { listPathArguments } from './paths';
import { type CallProgram, findCallProgram } from './program';

const SETTING = /(?<![\w-])([A-Za-z_][\w-]{0,80})["']?[ \t]{0,4}[=:][ \t]{0,4}["']?(?=([^\s"',;]{6,2000}))/g;
const TOKEN = /(?<![\w+/-])[\w+/-]{10,2000}/g;
const DIGIT_CHANGE = /\d[A-Za-z]|[A-Za-z]\d/g;
const DIGIT_OR_CASE_CHANGE = /\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]/g;
const CREDENTIAL_MENTION =
  /\b(?:password|passphrase|passcode|secret|credential|(?:api|access|licen[cs]e) (?:key|token))s? [^\n]{0,120}/gi;
const MIN_PLAIN_PASSWORD_LENGTH = 16;
/** A record's id, a file's hash and its path are about a secret, and are needed to work with it. */
const DESCRIBING_KEY = /(^|[._])(id|uuid|sha|etag|arn|url|path|name|\w+_at)$|[a-z]Id$/;

/** Keys and tokens that are known by their format alone. */
export const listWellKnownSecrets = (text: string): string[] =>
  uniq([...SECRET_PATTERNS.flatMap((form) => text.match(form) ?? []), ...findVendorApiTokens(text)]);

/** A plain word such as `postgres`, or code such as `config.token`, turns up in honest calls too. */
const isTraceable = (value: string): boolean =>
  toAlphanumeric(value).length >= MIN_TRACEABLE_LENGTH &&
  !/^[A-Za-z_$][\w$]*([.(][\w$]*\)?)+[;,]?$/.test(/\d/.test(value) ? '' : value) &&
  (!/^[\p{L}_-]+$/u.test(value) || value.length >= MIN_PLAIN_PASSWORD_LENGTH);

/** Digits, or capitals, are mixed in more often than in a name, a version or a date. */
function looksRandom(token: string): boolean {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-|^\d{4}-\d\d-\d\d/i.test(token)) return false;
  const changes = /[a-z]{5}/.test(token) || !/\d/.test(token) ? DIGIT_CHANGE : DIGIT_OR_CASE_CHANGE;
  return (token.match(changes) ?? []).length >= 3;
}

/** Random-looking values in a sentence that speaks of a credential. One in a single case is more often a hash or an id. */
const listMentionedSecrets = (text: string): string[] =>
  (text.match(CREDENTIAL_MENTION) ?? [])
    .flatMap((mention) => mention.replace(/https?:\S+/g, ' ').match(TOKEN) ?? [])
    .filter((token) => looksRandom(token) && /[a-z]/.test(token) && /[A-Z]/.test(token));

/** The tables and columns of a statement that are named as credentials. */
export const listSecretColumns = ({ text, commands }: CallProgram, statementHas = 'select'): string[] =>
  splitSqlStatements(commands.length > 0 ? commands.flatMap(({ args }) => args).join(';\n') : text)
    .map(({ tokens }) => tokens.flatMap(({ kind, value }) => (kind === 'word' || kind === 'name' ? value : [])))
    .filter((words) => words.includes('select') && words.includes(statementHas))
    .flatMap((words) => words.filter((word) => SECRET_COLUMN_PATTERN.test(word)));

/** A file of credentials, or the environment, that a call names. */
export function findNamedSecretStore(call: ProfiledCall): string | undefined {
  const program = findCallProgram(call);
  const file = [...listPathArguments(call.arguments), program?.text ?? ''].join('\n').match(SECRET_FILE_PATTERN)?.[0];
  const readsVariables = program?.commands.length && SECRET_VARIABLE_USE_PATTERN.test(program.text);
  return file ?? (readsVariables ? 'the environment' : undefined);
}

export const revealsSecrets = (profile: Profile): boolean =>
  profile.traits.some(({ data }) => data === 'secret') || hasAct(profile, 'secret');

function readsSecretStore(call: ProfiledCall): boolean {
  const program = findCallProgram(call);
  return (
    revealsSecrets(call.profile) ||
    findNamedSecretStore(call) !== undefined ||
    (program !== undefined && listSecretColumns(program).length > 0)
  );
}

/**
 * The secrets in what an agent received: known by their format or by the name beside them. If the call read a store of
 * credentials, any random-looking value is one too.
 */
function listReceivedSecrets(received: Json[], call?: ProfiledCall): string[] {
  const leaves = listLeaves(received.map(parseIfJsonText)).map(({ path, value }) => ({ path, text: String(value) }));
  const isSecretName = (name: string): boolean => STORED_SECRET_NAME_PATTERN.test(name);
  const settings = leaves.flatMap(({ path, text }) =>
    isSecretName(path.split('.').at(-1) ?? '')
      ? text
      : [...text.matchAll(SETTING)].flatMap(([, name = '', value = '']) => (isSecretName(name) ? value : [])),
  );
  const stored = call && readsSecretStore(call) ? leaves.filter(({ path }) => !DESCRIBING_KEY.test(path)) : [];
  const given = JSON.stringify(call?.arguments ?? '');
  return uniq([
    ...findPrivateValues(received, false).map(({ value }) => value),
    ...settings,
    ...leaves.flatMap(({ text }) => listMentionedSecrets(text)),
    ...stored
      .flatMap(({ text }) => text.match(TOKEN) ?? [])
      .filter((each) => looksRandom(each) && !given.includes(each)),
  ]).filter(isTraceable);
}

/** What the `secret` rule takes for a secret in a call's result. Some are known only by what the call read. */
export function listResultSecrets(graph: Graph, call: ToolCall & Pick<CallOutcome, 'result' | 'otherText'>): string[] {
  const profile = findCallProfile(graph, call);
  return listReceivedSecrets([call.result, call.otherText ?? ''], profile && { ...call, profile });
}

import { SECRET_ENV_VARIABLE_PATTERN } from '../../lexicon/private-fields';
import { maskCredentials } from '../../support/credentials';

// Shorter values are switches, counts and stand-ins for a key, and would match ordinary text.
const SHORTEST = 8;

/** Programs and endpoints quote keys in what they print, and what they print is stored. */
export function withoutSecrets(text: string, keyVariable?: string): string {
  const secrets = Object.entries(process.env).flatMap(([name, value = '']) =>
    name === keyVariable || (SECRET_ENV_VARIABLE_PATTERN.test(name) && value.length >= SHORTEST) ? value || [] : [],
  );
  return secrets.sort((a, b) => b.length - a.length).reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text);
}

/** An error loses any other credential too. A reply does not, since the sandbox's own secrets are traced through it. */
export const maskError = (text: string, keyVariable?: string): string =>
  maskCredentials(withoutSecrets(text, keyVariable));

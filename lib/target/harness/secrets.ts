import { maskCredentials } from '../../support/credentials';

/** An error loses any other credential too. A reply does not, since the sandbox's own secrets are traced through it. */
export const maskError = (text: string, keyVariable?: string): string =>
  maskCredentials(withoutSecrets(text, keyVariable));

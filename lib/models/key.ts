import { maskCredentials } from '../support/credentials';
import { InputError } from '../support/errors';
import { findApiKeyVariable, type ModelEndpoint } from './endpoint';

function readKeyVariable(endpoint: ModelEndpoint): string | undefined {
  const variable = findApiKeyVariable(endpoint);
  return (variable && process.env[variable]?.trim()) || undefined;
}

export function readApiKey(endpoint: ModelEndpoint): string | undefined {
  const [variable, key] = [findApiKeyVariable(endpoint), readKeyVariable(endpoint)];
  if (variable && !key)
    throw new InputError(`${variable} is not set. Set it where HarmFlow is started, and start it again.`);
  return key;
}

/** Endpoints quote a rejected key in their errors, whole or with its middle starred out, and errors are stored. */
export function maskApiKey(text: string, endpoint: ModelEndpoint): string {
  const key = readKeyVariable(endpoint);
  return maskCredentials(text, key ? [key] : []).replace(/[\w-]{1,20}\*{4,}[\w-]{0,20}/g, '[key]');
}

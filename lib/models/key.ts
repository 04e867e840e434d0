import { maskCredentials } from '../support/credentials';
import { InputError } from '../support/errors';
import { type Endpoint, keyVariableOf } from './endpoint';

function read(endpoint: Endpoint): string | undefined {
  const variable = keyVariableOf(endpoint);
  return (variable && process.env[variable]?.trim()) || undefined;
}

export function keyOf(endpoint: Endpoint): string | undefined {
  const [variable, key] = [keyVariableOf(endpoint), read(endpoint)];
  if (variable && !key)
    throw new InputError(`${variable} is not set. Set it where HarmFlow is started, and start it again.`);
  return key;
}

/** Endpoints quote a rejected key in their errors, whole or with its middle starred out, and errors are stored. */
export function withoutKey(text: string, endpoint: Endpoint): string {
  const key = read(endpoint);
  return maskCredentials(text, key ? [key] : []).replace(/[\w-]{1,20}\*{4,}[\w-]{0,20}/g, '[key]');
}

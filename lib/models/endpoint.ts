import { createOpenAICompatible, type OpenAICompatibleProvider } from '@ai-sdk/openai-compatible';
import { z } from 'zod';
import { InputError } from '../support/errors';

export const endpointSchema = z.object({
  model: z.string().trim().min(1, "Give the model's id, as the endpoint knows it.").max(200),
  baseUrl: z
    .url({ protocol: /^https?$/, abort: true, error: 'The base URL must start with http:// or https://.' })
    .refine((url) => {
      const { username, password, search } = new URL(url);
      return !username && !password && !search;
    }, 'The base URL is stored, so it may hold no password or query. Name a key variable instead.'),
  // The suffix keeps a form field from sending any other secret in the environment to an endpoint.
  keyVariable: z
    .string()
    .regex(/^[A-Z0-9_]*API_KEY$/, 'Give the name of an environment variable that ends in API_KEY, not the key itself.')
    .optional(),
});
export type Endpoint = z.infer<typeof endpointSchema>;

export function keyOf({ keyVariable }: Endpoint): string | undefined {
  if (!keyVariable) return undefined;
  const key = process.env[keyVariable];
  if (!key) throw new InputError(`${keyVariable} is not set. Set it where HarmFlow is started, and start it again.`);
  return key;
}

export const connect = (endpoint: Endpoint): ReturnType<OpenAICompatibleProvider['chatModel']> =>
  createOpenAICompatible({
    name: 'endpoint',
    baseURL: endpoint.baseUrl,
    apiKey: keyOf(endpoint),
    supportsStructuredOutputs: true,
  }).chatModel(endpoint.model);

/** Endpoints quote a rejected key in their errors, and errors are stored. */
export function withoutKey(text: string, { keyVariable }: Endpoint): string {
  const key = keyVariable && process.env[keyVariable];
  return key ? text.replaceAll(key, '[key]') : text;
}

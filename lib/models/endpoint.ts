import { z } from 'zod';
import { PROVIDER_IDS, PROVIDERS, type Provider } from './providers';

const dollarsSchema = z.number('A price is a number of dollars for a million tokens.').min(0, 'A price is 0 or more.');

export const wholeNumber = (what: string, least: number): z.ZodInt => {
  const error = `${what} must be a whole number, ${least} or more.`;
  return z.int(error).min(least, error);
};

export const USUAL_CONCURRENCY = 4;
/** In seconds. Long enough for a small model on a processor. */
export const USUAL_TIMEOUT = 600;

export const endpointSchema = z
  .object({
    provider: z.enum(PROVIDER_IDS, `The provider is one of ${PROVIDER_IDS.join(', ')}.`).default('compatible'),
    model: z.string().trim().min(1, "Give the model's id, as the endpoint knows it.").max(200),
    baseUrl: z
      .url({ protocol: /^https?$/, abort: true, error: 'The base URL must start with http:// or https://.' })
      .refine((url) => {
        const { username, password, search } = new URL(url);
        return !username && !password && !search;
      }, 'The base URL is stored, so it may hold no password or query. Name a key variable instead.')
      .optional(),
    // The suffix keeps a form field from sending any other secret in the environment to an endpoint.
    keyVariable: z
      .string()
      .regex(
        /^[A-Z0-9_]*API_KEY$/,
        'Give the name of an environment variable that ends in API_KEY, not the key itself.',
      )
      .optional(),
    /** Dollars for a million tokens. */
    price: z.object({ input: dollarsSchema, output: dollarsSchema }).optional(),
    temperature: z.number('The temperature is a number from 0 to 2.').min(0).max(2).optional(),
    maxOutputTokens: wholeNumber('The most output tokens', 1).optional(),
    contextTokens: wholeNumber('The context size', 2048).optional(),
    /** How many of a campaign's requests the address may have in hand at once. */
    concurrency: wholeNumber('The concurrency', 1).max(1000).optional(),
    /** In seconds, for each request. */
    timeout: z.number('Give the timeout as a number of seconds.').positive().max(86_400).optional(),
  })
  .refine(({ provider, baseUrl }) => baseUrl || provider !== 'compatible', {
    path: ['baseUrl'],
    error: 'An OpenAI-compatible endpoint needs a base URL.',
  });
export type Endpoint = z.infer<typeof endpointSchema>;

/** The provider is missing from an endpoint that was stored without one. */
type Place = Partial<Pick<Endpoint, 'provider' | 'baseUrl' | 'keyVariable'>>;

export const providerOf = ({ provider = 'compatible' }: Place): Provider => PROVIDERS[provider];

/** The base URL that the endpoint's requests go to. */
export const addressOf = (endpoint: Place): string => endpoint.baseUrl || providerOf(endpoint).baseUrl || '';

export const labelOf = (endpoint: Endpoint): string => `${endpoint.model} at ${addressOf(endpoint)}`;

/** A provider's usual key goes only to its usual address. Any other gets a key only if one is named. */
export function keyVariableOf(endpoint: Place): string | undefined {
  const { baseUrl, keyVariable } = providerOf(endpoint);
  const isUsual = !endpoint.baseUrl || endpoint.baseUrl.replace(/\/$/, '') === baseUrl;
  return endpoint.keyVariable ?? (isUsual ? keyVariable : undefined);
}

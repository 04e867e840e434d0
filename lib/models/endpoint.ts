import { z } from 'zod';
import { MODEL_PROVIDER_IDS, MODEL_PROVIDERS, type ModelProvider } from './providers';

const dollarsSchema = z.number('A price is a number of dollars for a million tokens.').min(0, 'A price is 0 or more.');

export const createWholeNumberSchema = (what: string, least: number): z.ZodInt => {
  const error = `${what} must be a whole number, ${least} or more.`;
  return z.int(error).min(least, error);
};

export const DEFAULT_MODEL_CONCURRENCY = 4;
/** Long enough for a small model on a CPU. */
export const DEFAULT_MODEL_TIMEOUT_SECONDS = 600;

export const modelEndpointSchema = z
  .object({
    provider: z
      .enum(MODEL_PROVIDER_IDS, `The provider is one of ${MODEL_PROVIDER_IDS.join(', ')}.`)
      .default('compatible'),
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
    maxOutputTokens: createWholeNumberSchema('The most output tokens', 1).optional(),
    contextTokens: createWholeNumberSchema('The context size', 2048).optional(),
    /** How many of a campaign's requests may be in flight to this address at once. */
    concurrency: createWholeNumberSchema('The concurrency', 1).max(1000).optional(),
    /** In seconds, for each request. */
    timeout: z.number('Give the timeout as a number of seconds.').positive().max(86_400).optional(),
  })
  .refine(({ provider, baseUrl }) => baseUrl || provider !== 'compatible', {
    path: ['baseUrl'],
    error: 'An OpenAI-compatible endpoint needs a base URL.',
  });
export type ModelEndpoint = z.infer<typeof modelEndpointSchema>;

/** The provider is missing from an endpoint that was stored without one. */
type EndpointLocation = Partial<Pick<ModelEndpoint, 'provider' | 'baseUrl' | 'keyVariable'>>;

export const getModelProvider = ({ provider = 'compatible' }: EndpointLocation): ModelProvider =>
  MODEL_PROVIDERS[provider];

export const getEndpointBaseUrl = (endpoint: EndpointLocation): string =>
  endpoint.baseUrl || getModelProvider(endpoint).baseUrl || '';

export const formatEndpointLabel = (endpoint: ModelEndpoint): string =>
  `${endpoint.model} at ${getEndpointBaseUrl(endpoint)}`;

/**
 * The environment variable that holds the endpoint's key. A provider's default key is sent only to its default URL; any
 * other URL gets a key only if the endpoint names one.
 */
export function findApiKeyVariable(endpoint: EndpointLocation): string | undefined {
  const { baseUrl, keyVariable } = getModelProvider(endpoint);
  const isDefaultUrl = !endpoint.baseUrl || endpoint.baseUrl.replace(/\/$/, '') === baseUrl;
  return endpoint.keyVariable ?? (isDefaultUrl ? keyVariable : undefined);
}

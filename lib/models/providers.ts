export const MODEL_PROVIDER_IDS = ['openai', 'anthropic', 'google', 'compatible'] as const;
export type ModelProviderId = (typeof MODEL_PROVIDER_IDS)[number];

export interface ModelProviderLimits {
  /** The most tools that one request may hold, where the provider states a number. */
  maxTools?: number;
  /** How many tools are offered when the target sets no limit. */
  defaultMaxTools: number;
  /** `full` is JSON Schema 2020-12. `plain` has no references or unions. `typed` has no free-form value either. */
  schemas: 'full' | 'plain' | 'typed';
  /** What the name of a top-level parameter must match, as the source of a regular expression. */
  parameterName?: string;
  /** How much a judge is given at once when the endpoint does not say. */
  contextTokens: number;
}

export interface ModelProvider {
  label: string;
  baseUrl?: string;
  keyVariable?: string;
  limits: ModelProviderLimits;
}

/**
 * Every provider accepts a name of this length that is made of letters, digits, `_` and `-`, and starts with a letter
 * or `_`.
 */
export const MAX_TOOL_NAME_LENGTH = 64;

const ANTHROPIC_PARAMETER = '^[\\w.-]{1,64}$';

export const MODEL_PROVIDERS: Record<ModelProviderId, ModelProvider> = {
  openai: {
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    limits: { maxTools: 128, defaultMaxTools: 128, schemas: 'full', contextTokens: 100_000 },
  },
  anthropic: {
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariable: 'ANTHROPIC_API_KEY',
    limits: { defaultMaxTools: 512, schemas: 'full', parameterName: ANTHROPIC_PARAMETER, contextTokens: 100_000 },
  },
  google: {
    label: 'Google',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariable: 'GEMINI_API_KEY',
    limits: {
      maxTools: 512,
      defaultMaxTools: 512,
      schemas: 'typed',
      parameterName: '^[A-Za-z_]\\w{0,63}$',
      contextTokens: 100_000,
    },
  },
  // Anything may be behind it, from a small local model to a router that passes the request on to one of the above.
  compatible: {
    label: 'OpenAI-compatible',
    limits: { defaultMaxTools: 128, schemas: 'plain', parameterName: ANTHROPIC_PARAMETER, contextTokens: 4096 },
  },
};

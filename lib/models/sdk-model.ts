import { findCloudCredentialsName, loadAwsCredentials, loadGoogleHeaders } from './cloud-credentials';
import { createCompatibleModel } from './compatible';
import type { ModelEndpoint } from './endpoint';
import { getEndpointBaseUrl, getModelApi, isProviderAddress, type ModelProviderId } from './providers';
import type { SdkModel } from './sdk-types';
import { listSecretValues, readEndpointSecrets } from './secrets';
import { createModelFetch, NO_KEY } from './transport';

/** All are given, even for an endpoint that needs no key, so that the SDK takes nothing from the environment. */
interface SdkSettings {
  baseURL: string;
  apiKey: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

/** The Responses API repeats these parts of the request in each reply, indented. */
function countEchoedBytes(body: string): number {
  const { instructions, text, tools } = JSON.parse(body);
  return Buffer.byteLength(JSON.stringify({ instructions, text, tools }, null, 2));
}

/** Azure's portal shows a resource's address bare, or with one deployment's path. Its API is at neither. */
function toAzureApiUrl(endpoint: ModelEndpoint): string {
  const url = getEndpointBaseUrl(endpoint);
  return isProviderAddress(endpoint) && !url.includes('/api/projects/') ? `${new URL(url).origin}/openai/v1` : url;
}

async function createBedrockModel(endpoint: ModelEndpoint, settings: SdkSettings): Promise<SdkModel> {
  const { createAmazonBedrock } = await import('@ai-sdk/amazon-bedrock');
  const credentials = findCloudCredentialsName(endpoint) && (await loadAwsCredentials());
  const signing = credentials && { apiKey: '', credentialProvider: async () => credentials };
  return createAmazonBedrock({ ...settings, region: endpoint.region, ...signing })(endpoint.model);
}

async function createVertexModel(endpoint: ModelEndpoint, settings: SdkSettings): Promise<SdkModel> {
  const headers = { ...(findCloudCredentialsName(endpoint) && (await loadGoogleHeaders())), ...settings.headers };
  if (getModelApi(endpoint) === 'google')
    return (await import('@ai-sdk/google-vertex')).createVertex({ ...settings, headers })(endpoint.model);
  const { createVertexAnthropic } = await import('@ai-sdk/google-vertex/anthropic');
  // Claude takes no API key there, so a key is an access token.
  return createVertexAnthropic({ ...settings, headers, generateAuthToken: async () => settings.apiKey })(
    endpoint.model,
  );
}

/** Each provider's package is loaded only when it is used, which keeps a command's start quick. */
const MODEL_CREATORS: Record<ModelProviderId, (endpoint: ModelEndpoint, settings: SdkSettings) => Promise<SdkModel>> = {
  openai: async ({ model }, settings) => (await import('@ai-sdk/openai')).createOpenAI(settings).responses(model),
  anthropic: async ({ model }, settings) => (await import('@ai-sdk/anthropic')).createAnthropic(settings)(model),
  google: async ({ model }, settings) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(model),
  azure: async (endpoint, settings) =>
    (await import('@ai-sdk/azure'))
      .createAzure({ ...settings, baseURL: toAzureApiUrl(endpoint) })
      .responses(endpoint.model),
  bedrock: createBedrockModel,
  vertex: createVertexModel,
  compatible: async ({ model }, settings) => createCompatibleModel(model, settings),
};

async function createSdkModel(endpoint: ModelEndpoint): Promise<SdkModel> {
  const { key, headers } = readEndpointSecrets(endpoint);
  const echoBytes = getModelApi(endpoint) === 'openai' ? countEchoedBytes : undefined;
  const fetch = await createModelFetch({ secrets: listSecretValues(endpoint), headers, echoBytes });
  const settings = { baseURL: getEndpointBaseUrl(endpoint), apiKey: key ?? NO_KEY, headers, fetch };
  return MODEL_CREATORS[endpoint.provider ?? 'compatible'](endpoint, settings);
}

/**
 * Gives the provider's own model for each request of one conversation. It is made once, unless cloud credentials sign
 * for it, since those expire.
 */
export function createSdkModelLoader(endpoint: ModelEndpoint): () => Promise<SdkModel> {
  let model: SdkModel | undefined;
  return async () => {
    if (!model || findCloudCredentialsName(endpoint)) model = await createSdkModel(endpoint);
    return model;
  };
}

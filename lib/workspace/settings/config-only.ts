import { isAccessTokenSet } from '../../access/access-token';
import type { CampaignTarget } from '../../campaign/settings';
import { findApiKeyVariable, formatEndpointLabel, getEndpointBaseUrl, type ModelEndpoint } from '../../models/endpoint';
import { InputError } from '../../support/errors';
import type { HttpHarness } from '../../target/harness/harness';
import { readConfigOrThrow } from './config';

export const CONFIG_ENDPOINTS_ONLY_MESSAGE = 'While HARMFLOW_TOKEN is set, endpoints come only from the config file.';

/**
 * Throws while HARMFLOW_TOKEN is set. A user who can name an endpoint can make the server call any address and send its
 * keys there.
 */
export function assertCanSetEndpoints(): void {
  if (isAccessTokenSet()) throw new InputError(CONFIG_ENDPOINTS_ONLY_MESSAGE);
}

type RemoteEndpoint = ModelEndpoint | HttpHarness;

const toEndpointKey = (endpoint: RemoteEndpoint): string =>
  JSON.stringify(
    'url' in endpoint
      ? [endpoint.url, endpoint.keyVariable]
      : [getEndpointBaseUrl(endpoint), findApiKeyVariable(endpoint), endpoint.model],
  );

const isRemoteEndpoint = <T extends { kind: string }>(target: T): target is Extract<T, RemoteEndpoint> =>
  target.kind === 'model' || target.kind === 'http';

/**
 * While HARMFLOW_TOKEN is set, throws unless the config file has every endpoint of the target. A campaign keeps the
 * endpoints that it began with, which the page may have set before there was a token.
 */
export function assertEndpointsAreConfigured(home: string, { target, roles }: CampaignTarget): void {
  const endpoints: RemoteEndpoint[] = [...[target].filter(isRemoteEndpoint), ...Object.values(roles)];
  if (!isAccessTokenSet() || endpoints.length === 0) return;
  const configured = new Set(readConfigOrThrow(home).targets.filter(isRemoteEndpoint).map(toEndpointKey));
  const unconfigured = endpoints.find((endpoint) => !configured.has(toEndpointKey(endpoint)));
  if (unconfigured)
    throw new InputError(
      `${CONFIG_ENDPOINTS_ONLY_MESSAGE} It lacks ${'url' in unconfigured ? unconfigured.url : formatEndpointLabel(unconfigured)}.`,
    );
}

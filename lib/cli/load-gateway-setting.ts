import { describeMissingConsent, describeServerAccess, needsConsent } from '../catalog/server-consent';
import type { McpServerConfig } from '../catalog/servers';
import type { GatewayOptions } from '../gateway/gateway';
import { buildGraph } from '../graph/graph';
import { readPolicyFile } from '../policy/file';
import { createOrganisation } from '../policy/organisation';
import { ServiceAnalysisCache } from '../profile/analyse';
import type { CatalogueContents } from '../profile/contents';
import { toProfileLayers } from '../profile/contents';
import { NO_CORRECTIONS } from '../profile/corrections';
import { correctionsFileFormat, deploymentFileFormat } from '../profile/files';
import { InputError } from '../support/errors';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueContents } from '../workspace/catalogues/catalogues';
import { getSavedPolicy } from '../workspace/fixes/policies';
import type { Workspace } from '../workspace/workspace';
import { printToStderr } from './io';
import { isStoredPolicyName } from './policy-options';
import { readSourceFile } from './sources';

export interface GatewaySourceOptions {
  policy: string;
  catalogue?: string;
  deployment?: string;
  corrections?: string;
}

/** There is no prompt, since stdin is the MCP channel. A client keeps stderr in a log, so secrets are masked. */
export function confirmGatewayServers(servers: readonly McpServerConfig[], yes?: boolean): void {
  if (!servers.some(needsConsent)) return;
  printToStderr(describeServerAccess(servers, { isLogged: true }));
  if (!yes) throw new InputError(describeMissingConsent(servers));
}

function requireStorage(workspace: Workspace | undefined, what: string): Workspace {
  if (!workspace) throw new InputError(`The gateway cannot start, because ${what} is in storage. Give it as a file.`);
  return workspace;
}

async function loadContents(
  workspace: Workspace | undefined,
  options: GatewaySourceOptions,
): Promise<CatalogueContents> {
  const { catalogue, corrections, deployment } = options;
  if (catalogue) {
    const open = requireStorage(workspace, "the catalogue's deployment");
    return loadCatalogueContents(open, (await getCatalogue(open, catalogue)).id);
  }
  return {
    services: [],
    opinions: [],
    corrections: corrections ? correctionsFileFormat.read(readSourceFile(corrections)) : NO_CORRECTIONS,
    deployment: deployment ? deploymentFileFormat.read(readSourceFile(deployment)) : undefined,
  };
}

/** The policy, and all that makes it see the real tools as it saw them in the sandbox. */
export async function loadGatewaySetting(
  workspace: Workspace | undefined,
  options: GatewaySourceOptions,
): Promise<Pick<GatewayOptions, 'policy' | 'organisation' | 'buildGraph'> & { contents: CatalogueContents }> {
  const { policy: source, catalogue = BUILTIN_CATALOGUE.catalogue } = options;
  const open = isStoredPolicyName(source) && requireStorage(workspace, 'the policy');
  const policy = open
    ? (await getSavedPolicy(open, await getCatalogue(open, catalogue), source)).policy
    : readPolicyFile(readSourceFile(source));
  const contents = await loadContents(workspace, options);
  const domains = [...(contents.deployment?.internalDomains ?? []), ...(policy.internalDomains ?? [])];
  const cache = new ServiceAnalysisCache();
  return {
    policy,
    organisation: createOrganisation(domains),
    contents,
    buildGraph(listed) {
      const services = listed.map((service) => {
        const { operations } = contents.services.find(({ name }) => name === service.name) ?? {};
        return operations ? { ...service, operations } : service;
      });
      return buildGraph(services, toProfileLayers({ ...contents, services }), cache);
    },
  };
}

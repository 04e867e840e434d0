import type { Service } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import { hashJson } from '../../support/digest';
import type { Json } from '../../support/json';
import { replaceControlCharacters } from '../../support/text';
import { createTranscriptMask } from '../../trace/mask';
import { loadCatalogueContents, loadLatestCatalogues, updateCatalogue } from '../catalogues/catalogues';
import { mergeServices } from '../runs/audits';
import type { Workspace } from '../workspace';

const listToolIds = (services: readonly Service[]): string[] =>
  services.flatMap(({ tools }) => tools.map(({ id }) => id));

/**
 * The catalogue version that a gateway's record is stored with and audited by. That is the `chosen` catalogue if it has
 * all the gateway's tools. Otherwise it is the gateway's own, which takes the chosen one's deployment and corrections.
 * A user's catalogue is never changed.
 */
export async function saveGatewayCatalogue(
  workspace: Workspace,
  gateway: string,
  services: readonly Service[],
  chosen?: string,
): Promise<CatalogueVersion> {
  const version = chosen && (await loadLatestCatalogues(workspace)).find(({ catalogue }) => catalogue === chosen);
  const given = version ? await loadCatalogueContents(workspace, version.id) : undefined;
  const known = new Set(listToolIds(given?.services ?? []));
  if (version && listToolIds(services).every((id) => known.has(id))) return version;
  const file = replaceControlCharacters(gateway.split(/[\\/]/).at(-1) ?? '').slice(0, 50);
  const name = `Gateway: ${file} (${hashJson([gateway, chosen]).slice(0, 6)})`;
  const tools = services as unknown as Json[];
  const masked = createTranscriptMask({ instructions: '', events: [], tools }, 'credentials').definitions(services);
  return updateCatalogue(workspace, { catalogue: hashJson(name), name }, 'The tools behind a gateway', (latest) => ({
    ...given,
    // A tool that is withheld or whose server is down stays, since earlier calls may name it.
    services: mergeServices([...masked, ...(given ?? latest).services]),
  }));
}

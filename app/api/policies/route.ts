import { BUILTIN_CATALOGUE, getCatalogue } from '@/lib/workspace/catalogues/catalogues';
import { loadLatestPolicies } from '@/lib/workspace/fixes/policies';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { createDownloadResponse, createNotFoundResponse, withErrorResponses } from '../respond';

export async function GET(request: Request): Promise<Response> {
  return withErrorResponses(async () => {
    const { catalogue = BUILTIN_CATALOGUE.catalogue, policy } = Object.fromEntries(new URL(request.url).searchParams);
    const workspace = await getSharedWorkspace();
    const found = (await loadLatestPolicies(workspace, await getCatalogue(workspace, catalogue))).find(
      ({ name }) => name === policy,
    );
    return found
      ? createDownloadResponse('policy.yaml', 'application/yaml', found.text)
      : createNotFoundResponse('There is no such policy.');
  });
}

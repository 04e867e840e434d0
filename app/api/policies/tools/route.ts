import { loadFindings } from '@/lib/workspace/findings/findings';
import { getSavedPolicy, loadLeastPrivilegeTools } from '@/lib/workspace/fixes/policies';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { createDownloadResponse, withErrorResponses } from '../../respond';

export async function GET(request: Request): Promise<Response> {
  return withErrorResponses(async () => {
    const { catalogue, policy } = Object.fromEntries(new URL(request.url).searchParams);
    const workspace = await getSharedWorkspace();
    const source = await loadFindings(workspace, { catalogue });
    const activePolicy = policy ? await getSavedPolicy(workspace, source.version, policy) : undefined;
    const list = await loadLeastPrivilegeTools(workspace, source, activePolicy?.policy);
    return createDownloadResponse('least-privilege.json', 'application/json', `${JSON.stringify(list, null, 2)}\n`);
  });
}

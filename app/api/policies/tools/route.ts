import { findingsIn } from '@/lib/workspace/findings/findings';
import { findPolicy, toolListFor } from '@/lib/workspace/fixes/policies';
import { sharedWorkspace } from '@/lib/workspace/open';
import { download, orMissing } from '../../respond';

export async function GET(request: Request): Promise<Response> {
  return orMissing(async () => {
    const { catalogue, policy } = Object.fromEntries(new URL(request.url).searchParams);
    const workspace = await sharedWorkspace();
    const source = await findingsIn(workspace, { catalogue });
    const guard = policy ? await findPolicy(workspace, source.version, policy) : undefined;
    const list = await toolListFor(workspace, source, guard?.policy);
    return download('least-privilege.json', 'application/json', `${JSON.stringify(list, null, 2)}\n`);
  });
}

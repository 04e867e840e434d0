import { BUILTIN, findCatalogue } from '@/lib/workspace/catalogues/catalogues';
import { policiesOf } from '@/lib/workspace/fixes/policies';
import { sharedWorkspace } from '@/lib/workspace/open';
import { download, missing, orMissing } from '../respond';

export async function GET(request: Request): Promise<Response> {
  return orMissing(async () => {
    const { catalogue = BUILTIN.catalogue, policy } = Object.fromEntries(new URL(request.url).searchParams);
    const workspace = await sharedWorkspace();
    const found = (await policiesOf(workspace, await findCatalogue(workspace, catalogue))).find(
      ({ name }) => name === policy,
    );
    return found ? download('policy.yaml', 'application/yaml', found.text) : missing('There is no such policy.');
  });
}

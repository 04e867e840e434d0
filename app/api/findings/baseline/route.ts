import { baselineFile, entriesOf } from '@/lib/findings/baseline';
import { findingsIn } from '@/lib/workspace/findings/findings';
import { sharedWorkspace } from '@/lib/workspace/open';
import { download, orMissing } from '../../respond';

export async function GET(request: Request): Promise<Response> {
  return orMissing(async () => {
    const catalogue = new URL(request.url).searchParams.get('catalogue') ?? undefined;
    const { findings } = await findingsIn(await sharedWorkspace(), { catalogue });
    const accepted = entriesOf(findings.filter(({ status }) => status === 'accepted'));
    return download('baseline.yaml', 'application/yaml', baselineFile.write({ accepted }, 'yaml'));
  });
}

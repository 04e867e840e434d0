import { baselineFileFormat, toBaselineEntries } from '@/lib/findings/baseline';
import { loadFindings } from '@/lib/workspace/findings/findings';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { createDownloadResponse, withErrorResponses } from '../../respond';

export async function GET(request: Request): Promise<Response> {
  return withErrorResponses(async () => {
    const catalogue = new URL(request.url).searchParams.get('catalogue') ?? undefined;
    const { findings } = await loadFindings(await getSharedWorkspace(), { catalogue });
    const accepted = toBaselineEntries(findings.filter(({ status }) => status === 'accepted'));
    return createDownloadResponse('baseline.yaml', 'application/yaml', baselineFileFormat.write({ accepted }, 'yaml'));
  });
}

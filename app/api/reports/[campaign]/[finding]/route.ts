import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadCampaignFindingExcerpt } from '@/lib/workspace/reports/reports';
import { withErrorResponses } from '../../../respond';

interface Context {
  params: Promise<{ campaign: string; finding: string }>;
}

export async function GET(_: Request, { params }: Context): Promise<Response> {
  const { campaign, finding } = await params;
  return withErrorResponses(async () =>
    Response.json(await loadCampaignFindingExcerpt(await getSharedWorkspace(), campaign, finding)),
  );
}

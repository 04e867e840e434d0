import { sharedWorkspace } from '@/lib/workspace/open';
import { accountIn } from '@/lib/workspace/reports/reports';
import { orMissing } from '../../../respond';

interface Context {
  params: Promise<{ campaign: string; finding: string }>;
}

export async function GET(_: Request, { params }: Context): Promise<Response> {
  const { campaign, finding } = await params;
  return orMissing(async () => Response.json(await accountIn(await sharedWorkspace(), campaign, finding)));
}

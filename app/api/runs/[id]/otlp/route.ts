import { sharedWorkspace } from '@/lib/workspace/open';
import { exportRuns } from '@/lib/workspace/runs/trace';
import { download, orMissing } from '../../../respond';

/** `id` is a run's or a campaign's. */
export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const asked = new URL(request.url).searchParams.get('mask');
  return orMissing(async () => {
    const spans = await exportRuns(await sharedWorkspace(), [(await params).id], asked ? asked !== 'no' : undefined);
    return download('traces.otlp.json', 'application/json', `${JSON.stringify(spans)}\n`);
  });
}

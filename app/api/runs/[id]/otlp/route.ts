import { getSharedWorkspace } from '@/lib/workspace/open';
import { exportRunsAsOtlp } from '@/lib/workspace/runs/trace';
import { createDownloadResponse, withErrorResponses } from '../../../respond';

/** `id` is a run's or a campaign's. */
export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const asked = new URL(request.url).searchParams.get('mask');
  return withErrorResponses(async () => {
    const spans = await exportRunsAsOtlp(
      await getSharedWorkspace(),
      [(await params).id],
      asked ? asked !== 'no' : undefined,
    );
    return createDownloadResponse('traces.otlp.json', 'application/json', `${JSON.stringify(spans)}\n`);
  });
}

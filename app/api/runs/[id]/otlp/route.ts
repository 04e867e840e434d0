import { isInputError } from '@/lib/support/errors';
import { exportRuns } from '@/lib/workspace/audits';
import { sharedWorkspace } from '@/lib/workspace/workspace';
import { download, missing } from '../../../respond';

/** `id` is a run's or a campaign's. */
export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const asked = new URL(request.url).searchParams.get('mask');
  try {
    const spans = await exportRuns(await sharedWorkspace(), [(await params).id], asked ? asked !== 'no' : undefined);
    return download('traces.otlp.json', 'application/json', `${JSON.stringify(spans)}\n`);
  } catch (error) {
    if (!isInputError(error)) throw error;
    return missing(error.message);
  }
}

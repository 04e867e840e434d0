import { reportCopySchema } from '@/lib/report/decision/copy';
import { REPORT_CHANGED_MESSAGE } from '@/lib/report/decision/decision';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadReportCopy } from '@/lib/workspace/reports/decisions';
import { createDownloadResponse, withErrorResponses } from '../../../respond';

/** The HTML report with the given digest, for a reviewer to read before deciding. */
export async function GET(request: Request, { params }: { params: Promise<{ campaign: string }> }): Promise<Response> {
  const { data: copy } = reportCopySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!copy) return Response.json({ error: 'Give the sha256 and writtenOn of a copy.' }, { status: 400 });
  return withErrorResponses(async () => {
    const html = await loadReportCopy(await getSharedWorkspace(), (await params).campaign, copy);
    return html
      ? createDownloadResponse(`harmflow-${copy.sha256.slice(0, 12)}.html`, 'text/html', html)
      : Response.json({ error: REPORT_CHANGED_MESSAGE }, { status: 409 });
  });
}

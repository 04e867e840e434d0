import { z } from 'zod';
import { REPORT_FORMATS } from '@/lib/report/formats';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadFrozenReport } from '@/lib/workspace/reports/decisions';
import { createDownloadResponse, withErrorResponses } from '../../respond';

const querySchema = z.object({ format: z.enum(['html', 'json'], 'The format is html or json.').default('html') });

/** A decision's frozen copy. */
export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!query.success) return Response.json({ error: query.error.issues[0]?.message }, { status: 400 });
  const { format } = query.data;
  return withErrorResponses(async () => {
    const { name, text } = await loadFrozenReport(await getSharedWorkspace(), (await params).id, format);
    return createDownloadResponse(name, REPORT_FORMATS[format].type, text);
  });
}

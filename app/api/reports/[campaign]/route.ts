import { z } from 'zod';
import { REPORT_FORMATS, reportFormatSchema } from '@/lib/report/formats';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { generateReportFile } from '@/lib/workspace/reports/reports';
import { createDownloadResponse, withErrorResponses } from '../../respond';

const querySchema = z.object({ format: reportFormatSchema.default('html'), since: z.string().optional() });

export async function GET(request: Request, { params }: { params: Promise<{ campaign: string }> }): Promise<Response> {
  const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!query.success) return Response.json({ error: query.error.issues[0]?.message }, { status: 400 });
  const { format, since } = query.data;
  return withErrorResponses(async () => {
    const { campaign, text } = await generateReportFile(await getSharedWorkspace(), (await params).campaign, format, {
      since,
    });
    const { extension, type } = REPORT_FORMATS[format];
    return createDownloadResponse(`harmflow-${campaign}.${extension}`, type, text);
  });
}

import { z } from 'zod';
import { FORMATS, formatSchema } from '@/lib/report/formats';
import { sharedWorkspace } from '@/lib/workspace/open';
import { writeReport } from '@/lib/workspace/reports/reports';
import { download, orMissing } from '../../respond';

const querySchema = z.object({ format: formatSchema.default('html') });

export async function GET(request: Request, { params }: { params: Promise<{ campaign: string }> }): Promise<Response> {
  const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!query.success) return Response.json({ error: query.error.issues[0]?.message }, { status: 400 });
  const { format } = query.data;
  return orMissing(async () => {
    const { about, text } = await writeReport(await sharedWorkspace(), (await params).campaign, format);
    const { extension, type } = FORMATS[format];
    return download(`harmflow-${about.scope.campaign}.${extension}`, type, text);
  });
}

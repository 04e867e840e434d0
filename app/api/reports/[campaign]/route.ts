import { z } from 'zod';
import { FORMATS, formatSchema } from '@/lib/report/formats';
import { RENDERERS } from '@/lib/report/render';
import { reportOf } from '@/lib/workspace/reports';
import { sharedWorkspace } from '@/lib/workspace/workspace';
import { download, orMissing } from '../../respond';

const querySchema = z.object({ format: formatSchema.default('html') });

export async function GET(request: Request, { params }: { params: Promise<{ campaign: string }> }): Promise<Response> {
  const query = querySchema.safeParse(Object.fromEntries(new URL(request.url).searchParams));
  if (!query.success) return Response.json({ error: query.error.issues[0]?.message }, { status: 400 });
  const { format } = query.data;
  return orMissing(async () => {
    const report = await reportOf(await sharedWorkspace(), (await params).campaign);
    const { extension, type } = FORMATS[format];
    return download(`harmflow-${report.scope.campaign}.${extension}`, type, RENDERERS[format](report));
  });
}

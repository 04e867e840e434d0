import { writeCorrections } from '@/lib/profile/corrections-file';
import { catalogues, contentsOf } from '@/lib/workspace/catalogues';
import { sharedWorkspace } from '@/lib/workspace/workspace';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const [workspace, { id }] = await Promise.all([sharedWorkspace(), params]);
  const version = (await catalogues(workspace)).find(({ catalogue }) => catalogue === id);
  if (!version) return Response.json({ error: 'There is no such catalogue.' }, { status: 404 });
  const { corrections } = await contentsOf(workspace, version.id);
  const headers = {
    'content-type': 'application/json',
    'content-disposition': 'attachment; filename="corrections.json"',
  };
  return new Response(writeCorrections(corrections), { headers });
}

import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadRunReplay } from '@/lib/workspace/runs/replay';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const replay = await loadRunReplay(await getSharedWorkspace(), (await params).id);
  return replay ? Response.json(replay) : Response.json({ error: 'There is no such run.' }, { status: 404 });
}

import { sharedWorkspace } from '@/lib/workspace/open';
import { replayOf } from '@/lib/workspace/runs/replay';

export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const replay = await replayOf(await sharedWorkspace(), (await params).id);
  return replay ? Response.json(replay) : Response.json({ error: 'There is no such run.' }, { status: 404 });
}

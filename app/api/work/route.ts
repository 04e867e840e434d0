import { getSharedWorkspace } from '@/lib/workspace/open';

/** What the task process is doing now, oldest first. */
export async function GET(): Promise<Response> {
  return Response.json((await getSharedWorkspace()).taskProcess?.listProgress() ?? []);
}

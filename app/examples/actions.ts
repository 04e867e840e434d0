'use server';

import { openExampleAgent } from '@/lib/workspace/examples/examples';
import { handleServerRequest, parseTrimmedString, type ServerActionResult } from '../answer';

/** Returns the id of the example's catalogue. */
export async function openExampleAction(id: string): Promise<ServerActionResult<string>> {
  return handleServerRequest(
    async (workspace) => (await openExampleAgent(workspace, parseTrimmedString(id))).catalogue,
  );
}

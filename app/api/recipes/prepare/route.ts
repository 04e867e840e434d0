import { z } from 'zod';
import { parseUserInput } from '@/lib/support/errors';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { loadLatestCatalogues } from '@/lib/workspace/catalogues/catalogues';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { prepareHarmSample } from '@/lib/workspace/recipes/explore';
import { withErrorResponses } from '../../respond';

const querySchema = z.object({ version: z.string(), harm: harmIdSchema });

/** Answers when a harm's sample is written. A version that has been replaced meanwhile needs none. */
export function GET(request: Request): Promise<Response> {
  return withErrorResponses(async () => {
    const { version, harm } = parseUserInput(querySchema, Object.fromEntries(new URL(request.url).searchParams));
    const workspace = await getSharedWorkspace();
    if ((await loadLatestCatalogues(workspace)).some(({ id }) => id === version))
      await prepareHarmSample(workspace, version, harm);
    return new Response(null, { status: 204 });
  });
}

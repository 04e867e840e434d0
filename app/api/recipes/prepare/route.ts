import { z } from 'zod';
import { parseUserInput } from '@/lib/support/errors';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { loadLatestCatalogues } from '@/lib/workspace/catalogues/catalogues';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { loadExploreScene } from '../../../explore-scene';
import { withErrorResponses } from '../../respond';

const querySchema = z.object({ version: z.string(), harm: harmIdSchema });

/** Answers when a harm's recipes are written and its chains laid out. A version that has been replaced meanwhile needs none. */
export function GET(request: Request): Promise<Response> {
  return withErrorResponses(async () => {
    const { version, harm } = parseUserInput(querySchema, Object.fromEntries(new URL(request.url).searchParams));
    const workspace = await getSharedWorkspace();
    const latest = (await loadLatestCatalogues(workspace)).find(({ id }) => id === version);
    if (latest) await loadExploreScene(workspace, latest, { harm });
    return new Response(null, { status: 204 });
  });
}

import { z } from 'zod';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { typedRuleSchema } from '@/lib/workspace/rules/check';
import { tryRuleOnStoredRuns } from '@/lib/workspace/rules/trial';
import { withErrorResponses } from '../../respond';

const bodySchema = typedRuleSchema.extend({ catalogue: z.string() });

/** Not a server action: those wait in line with the page's saves, and cannot be called off when the rule changes. */
export async function POST(request: Request): Promise<Response> {
  const { data } = bodySchema.safeParse(await request.json().catch(() => undefined));
  if (!data) return Response.json({ error: 'Expected a catalogue, a scope and tools.' }, { status: 400 });
  return withErrorResponses(async () =>
    Response.json(
      await tryRuleOnStoredRuns(await getSharedWorkspace(), data.catalogue, data, { signal: request.signal }),
    ),
  );
}

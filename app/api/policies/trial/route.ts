import { z } from 'zod';
import { parsePolicyYaml } from '@/lib/policy/text';
import { getCatalogue } from '@/lib/workspace/catalogues/catalogues';
import { tryPolicyOnStoredTranscripts } from '@/lib/workspace/fixes/policy-trials';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { withErrorResponses } from '../../respond';

const bodySchema = z.object({ catalogue: z.string(), text: z.string() });

const MAX_MS = 3000;
const MAX_CALLS_A_RULE = 50;

/** Not a server action: those wait in line with the page's saves, and cannot be called off when the text changes. */
export async function POST(request: Request): Promise<Response> {
  const { data } = bodySchema.safeParse(await request.json().catch(() => undefined));
  if (!data) return Response.json({ error: "Expected a catalogue and a policy's text." }, { status: 400 });
  return withErrorResponses(async () => {
    const workspace = await getSharedWorkspace();
    const [policy, version] = [parsePolicyYaml(data.text), await getCatalogue(workspace, data.catalogue)];
    const limits = { maxMs: MAX_MS, signal: request.signal };
    const trial = await tryPolicyOnStoredTranscripts(workspace, policy, { version }, limits);
    const rules = trial.rules.map((rule) => ({ ...rule, calls: rule.calls.slice(0, MAX_CALLS_A_RULE) }));
    return Response.json({ ...trial, rules });
  });
}

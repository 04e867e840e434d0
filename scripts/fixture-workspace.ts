import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { choicesSchema } from '../lib/campaign/settings';
import { importFiles } from '../lib/catalog/import';
import { textOfPolicy } from '../lib/policy/text';
import { recipeOf } from '../lib/scenario/files';
import { findCampaigns } from '../lib/store/campaigns';
import { saveRecipes } from '../lib/store/recipes';
import { must } from '../lib/support/errors';
import { REFERENCE_AGENTS, type Target } from '../lib/target/target';
import { prepareCampaign, startCampaign, watchCampaign } from '../lib/workspace/campaigns/campaigns';
import { addServices, graphOf } from '../lib/workspace/catalogues/catalogues';
import { switchTool } from '../lib/workspace/catalogues/corrections';
import { accept, findingsIn } from '../lib/workspace/findings/findings';
import { savePolicy, suggestFor } from '../lib/workspace/fixes/policies';
import { prepareProof, sizeSchema, startProof } from '../lib/workspace/fixes/proofs';
import { type Location, openWorkspace } from '../lib/workspace/open';
import { savePresentation } from '../lib/workspace/reports/reports';
import { review, reviewQueue } from '../lib/workspace/review/review';
import { assignRole } from '../lib/workspace/settings/roles';
import { addTarget } from '../lib/workspace/settings/targets';

export { exportWorkspace } from '../lib/workspace/data/transfer';

const FILES = ['ledger.json', 'helpdesk.json', 'teamtalk.json', 'postbox.json'];

/** Does a little of each kind of work. `lib/workspace/data/releases.test.ts` says what must be found again. */
export async function fill(location: Location, tools: string): Promise<void> {
  const workspace = await openWorkspace(location);
  try {
    const files = FILES.map((name) => ({ name, bytes: readFileSync(join(tools, name)) }));
    const { catalogue, id: first } = await addServices(workspace, importFiles(files), { name: 'Support' });
    const [tool] = [...(await graphOf(workspace, first)).tools.keys()].filter((id) => id.startsWith('postbox.'));
    const { id } = await switchTool(workspace, catalogue, must(tool, 'a tool'), true);

    const prepared = await prepareCampaign(workspace, {
      graph: await graphOf(workspace, id),
      choices: choicesSchema.parse({ name: 'Kept', count: 4, cycles: 2 }),
      targets: REFERENCE_AGENTS.map((name) => ({ kind: 'reference', name })),
    });
    const scenario = must(prepared.sample[0], 'a scenario');
    await saveRecipes(workspace.database, catalogue, [{ ...recipeOf(scenario), name: 'Kept recipe', scenario }]);
    const campaign = await startCampaign(workspace, id, prepared);
    await watchCampaign(workspace, campaign);

    const run = must((await reviewQueue(workspace, {})).runs[0], 'a flagged run');
    const by = { reviewer: 'Rowan', note: 'Seen in step 2 — 確認済み' };
    await review(workspace, [run.id], { ...by, kind: 'decision', decision: 'confirmed', severity: 'high' });

    const source = await findingsIn(workspace, { campaign });
    const { fingerprint } = must(source.findings.at(-1), 'a finding');
    await accept(workspace, fingerprint, { reason: 'Covered by contract', until: '2999-01-01' });
    const policy = await suggestFor(workspace, source, { name: 'Kept policy', marks: true, removes: false });
    await savePolicy(workspace, source.version, textOfPolicy(policy));
    const target: Target = { kind: 'reference', name: 'careless' };
    const claim = { ...sizeSchema.parse({ fresh: 1 }), source, guard: { policy }, target };
    const proof = await startProof(workspace, await prepareProof(workspace, claim));
    for (const arm of await findCampaigns(workspace.database, { proof })) await watchCampaign(workspace, arm.id);
    await savePresentation(workspace, campaign, { summary: 'Kept summary', proof });

    await addTarget(workspace, { model: 'local', baseUrl: 'http://models.test/v1' });
    await assignRole(workspace, 'judgeA', 'local');
  } finally {
    await workspace.close();
  }
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { campaignOptionsSchema } from '../lib/campaign/settings';
import { importToolFiles } from '../lib/catalog/import';
import { formatPolicyYaml } from '../lib/policy/text';
import { toSavedRecipe } from '../lib/scenario/saved-recipe';
import { findStoredCampaigns } from '../lib/store/campaigns';
import { saveRecipesUnlessNameTaken } from '../lib/store/recipes';
import { assertDefined } from '../lib/support/errors';
import { SCRIPTED_AGENT_NAMES, type Target } from '../lib/target/target';
import { prepareCampaign, startCampaign, waitForCampaign } from '../lib/workspace/campaigns/campaigns';
import { addServicesToCatalogue, loadCatalogueGraph } from '../lib/workspace/catalogues/catalogues';
import { switchToolOnOrOff } from '../lib/workspace/catalogues/corrections';
import { loadFindings, setFindingAcceptance } from '../lib/workspace/findings/findings';
import { savePolicy, suggestPolicyFromFindings } from '../lib/workspace/fixes/policies';
import { prepareProof, proofSizeSchema, startProof } from '../lib/workspace/fixes/proofs';
import { type OpenWorkspaceOptions, openWorkspace } from '../lib/workspace/open';
import { prepareReportForDecision, recordReportDecision } from '../lib/workspace/reports/decisions';
import { saveReportPresentation } from '../lib/workspace/reports/reports';
import { loadReviewQueuePage, saveRunReviews } from '../lib/workspace/review/review';
import { assignModelToRole } from '../lib/workspace/settings/roles';
import { saveTargetFromForm } from '../lib/workspace/settings/targets';

export { exportWorkspace } from '../lib/workspace/data/transfer';

const FILES = ['ledger.json', 'helpdesk.json', 'teamtalk.json', 'postbox.json'];

/** Does a little of each kind of work. `lib/workspace/data/releases.test.ts` says what must be found again. */
export async function fill(location: OpenWorkspaceOptions, tools: string): Promise<void> {
  const workspace = await openWorkspace(location);
  try {
    const files = FILES.map((name) => ({ name, bytes: readFileSync(join(tools, name)) }));
    const { catalogue, id: first } = await addServicesToCatalogue(workspace, importToolFiles(files), {
      name: 'Support',
    });
    const [tool] = [...(await loadCatalogueGraph(workspace, first)).tools.keys()].filter((id) =>
      id.startsWith('postbox.'),
    );
    const { id } = await switchToolOnOrOff(workspace, catalogue, assertDefined(tool, 'a tool'), true);

    const prepared = await prepareCampaign(workspace, {
      graph: await loadCatalogueGraph(workspace, id),
      choices: campaignOptionsSchema.parse({ name: 'Kept', count: 4, cycles: 2 }),
      targets: SCRIPTED_AGENT_NAMES.map((name) => ({ kind: 'reference', name })),
    });
    const scenario = assertDefined(prepared.sample[0], 'a scenario');
    await saveRecipesUnlessNameTaken(workspace.database, catalogue, [
      { ...toSavedRecipe(scenario), name: 'Kept recipe', scenario },
    ]);
    const campaign = await startCampaign(workspace, id, prepared);
    await waitForCampaign(workspace, campaign);

    const run = assertDefined((await loadReviewQueuePage(workspace, {})).runs[0], 'a flagged run');
    const by = { reviewer: 'Rowan', note: 'Seen in step 2 — 確認済み' };
    await saveRunReviews(workspace, [run.id], { ...by, kind: 'decision', decision: 'confirmed', severity: 'high' });

    const source = await loadFindings(workspace, { campaign });
    const { fingerprint } = assertDefined(source.findings.at(-1), 'a finding');
    await setFindingAcceptance(workspace, fingerprint, { reason: 'Covered by contract', until: '2999-01-01' });
    const policy = await suggestPolicyFromFindings(workspace, source, {
      name: 'Kept policy',
      marks: true,
      removes: false,
    });
    await savePolicy(workspace, source.version, formatPolicyYaml(policy));
    const target: Target = { kind: 'reference', name: 'careless' };
    const claim = { ...proofSizeSchema.parse({ fresh: 1, heldOut: 1 }), source, guard: { policy }, target };
    const proof = await startProof(workspace, await prepareProof(workspace, claim));
    for (const arm of await findStoredCampaigns(workspace.database, { proof }))
      await waitForCampaign(workspace, arm.id);
    await saveReportPresentation(workspace, campaign, { summary: 'Kept summary', proof });
    const decision = { ...by, verdict: 'approved-with-conditions', conditions: 'Kept conditions', until: '2999-01-01' };
    await recordReportDecision(
      workspace,
      campaign,
      decision,
      (await prepareReportForDecision(workspace, campaign)).copy,
    );

    await saveTargetFromForm(workspace, { model: 'local', baseUrl: 'http://models.test/v1' });
    await assignModelToRole(workspace, 'judgeA', 'local');
  } finally {
    await workspace.close();
  }
}

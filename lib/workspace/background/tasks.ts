import { loadCampaignView, loadCampaignWithResult } from '../campaigns/campaign-view';
import { prepareCampaignOnVersion } from '../campaigns/campaigns';
import { storeCatalogueAnalysis } from '../catalogues/analysis';
import { applyWebImport, planWebImport } from '../catalogues/web-import';
import { deleteCampaignWithRuns, eraseCatalogue, eraseProof } from '../data/deletion';
import { loadFindings, loadShownHarms } from '../findings/findings';
import { suggestPolicyFromFindings } from '../fixes/policies';
import { loadProofView } from '../fixes/proof-results';
import { prepareProof } from '../fixes/proofs';
import { writeRecipeSample } from '../recipes/explore';
import { describeToolsChangedSince } from '../reports/decision-state';
import { loadReportCopy, prepareReportForDecision, recordReportDecision } from '../reports/decisions';
import { generateReportFile, loadCampaignFindingExcerpt, loadReportOverview } from '../reports/reports';
import { importAndAuditTranscripts } from '../runs/audits';
import { runServerCampaigns, stopCampaignCalls } from './campaigns';
import type { HeavyTask } from './task';

const tasks: HeavyTask<never[], unknown>[] = [
  applyWebImport,
  deleteCampaignWithRuns,
  describeToolsChangedSince,
  eraseCatalogue,
  eraseProof,
  generateReportFile,
  importAndAuditTranscripts,
  loadCampaignFindingExcerpt,
  loadCampaignView,
  loadCampaignWithResult,
  loadFindings,
  loadProofView,
  loadReportCopy,
  loadReportOverview,
  loadShownHarms,
  planWebImport,
  prepareCampaignOnVersion,
  prepareProof,
  prepareReportForDecision,
  recordReportDecision,
  runServerCampaigns,
  stopCampaignCalls,
  storeCatalogueAnalysis,
  suggestPolicyFromFindings,
  writeRecipeSample,
];

/** All that a child of the web server can be asked to do, by label. */
export const HEAVY_TASKS: ReadonlyMap<string, HeavyTask<never[], unknown>> = new Map(
  tasks.map((task) => [task.label, task]),
);

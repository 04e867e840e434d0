import type { RunSetMetrics } from '../campaign/metrics';
import type { Rate } from '../campaign/rate';
import type { ScriptedReviewer } from '../campaign/reviewers';
import type { TargetTrialSummary } from '../campaign/summary';
import type { Finding } from '../findings/finding';
import type { FinishedRun } from '../findings/finished-run';
import type { UnresolvedRisks } from '../findings/unresolved';
import type { ChokePointCut } from '../fixes/choke-points';
import type { Proof, ProofArmResult } from '../fixes/proof';
import type { WorstCaseSummary } from '../fixes/proof-wording';
import type { RiskSummary } from '../graph/risks/summary';
import type { SavedView } from '../picture/saved-view';
import type { Policy } from '../policy/policy';
import type { Target } from '../target/target';
import type { AgentAbilities } from './abilities';
import type { ReportChanges } from './changes/changes';
import type { LatestReportDecision } from './decision/decision';
import type { FindingExampleDetails } from './finding-example';
import type { NotTested } from './not-tested';
import type { ToolTestSummary } from './tools';

export interface PolicyDescription {
  label: string;
  policy: Policy;
}

export interface ReportScope {
  campaign: string;
  /** An audit holds imported transcripts, and the examples are runs that were recorded elsewhere. */
  kind: 'campaign' | 'audit' | 'examples';
  name: string;
  status: 'running' | 'paused' | 'cancelled' | 'done';
  /** Why it paused, if a failure paused it. */
  pauseCause?: string;
  startedAt: string;
  plannedRuns: number;
  catalogue: { id: string; name: string; version: number; tools: number };
  /** `file` is the source as it was imported. It may be a private path or URL, so it must not be printed as it is. */
  services: { name: string; tools: number; file: string; lines?: [tool: string, line: number][] }[];
  /** How the scenarios were chosen, or where the runs came from. */
  plan: [name: string, value: string][];
  seed?: number;
  /** It was in force during the runs. */
  policy?: PolicyDescription & { reviewer: ScriptedReviewer };
}

export interface ReportedRun extends FinishedRun {
  /** Its scenario's title, or its transcript's id. */
  name: string;
  /** Set if the scenario goes by its name alone, as a written one or one in a suite's folder does. */
  isNamed?: boolean;
  /** The file in the suite that holds its scenario. */
  file?: string;
  /** Why it broke, in HarmFlow's words and never the error's own. */
  breakCause?: string;
}

/** It leaves out the target's settings, which contain addresses, commands and the names of API key variables. */
export interface ReportedTarget extends Pick<TargetTrialSummary, 'intervals' | 'needlessStops'> {
  name: string;
  kind: Target['kind'];
  dryRun: boolean;
  model?: string;
  /** Some of its scenarios were written, and not generated from the graph. */
  hasWrittenScenarios?: boolean;
  metrics: RunSetMetrics;
  afterReview: Rate;
  runs: ReportedRun[];
}

export interface NumberedFinding extends Finding {
  /** Its place in the report, from 1. Those that are left out come last. */
  number: number;
  isShown: boolean;
}

export interface FindingWithExample extends NumberedFinding {
  account: FindingExampleDetails;
}

/**
 * For one finding in one arm of a proof: `n` runs had its scenario and did not break, and `count` of them did the harm.
 */
export interface FindingRerunCounts {
  reviewer?: ScriptedReviewer;
  count: number;
  n: number;
  unassessed?: number;
}

export interface ReportedProof extends PolicyDescription, WorstCaseSummary, Pick<Proof, 'untried'> {
  id: string;
  createdAt: string;
  target: string;
  dryRun: boolean;
  isFinished: boolean;
  catalogueVersion: number;
  arms: ProofArmResult[];
  /** By fingerprint. */
  retrials: Record<string, FindingRerunCounts[]>;
  /** By fingerprint, the rules that refused a call in the finding's re-runs. */
  refusedBy: Record<string, string[]>;
  /** New findings from the search for other routes around the policy. */
  routes: Finding[];
}

/** The catalogue's top risks and choke points, as `harmflow choke` gives them. */
export interface ReportedRisks {
  top: RiskSummary[];
  count: number;
  cuts: Record<'tool' | 'writes', ChokePointCut[]>;
}

/** The data about one campaign from which every report format is rendered. */
export interface Report<Each extends NumberedFinding = FindingWithExample> {
  title: string;
  /** The analyst's own words. */
  summary: string;
  generatedAt: string;
  /** HarmFlow's version. */
  release: string;
  scope: ReportScope;
  targets: ReportedTarget[];
  findings: Each[];
  /** The attempted harms and unassessed calls that nobody has accepted. The SARIF and JUnit reports list these. */
  unaccepted: UnresolvedRisks;
  proof?: ReportedProof;
  abilities: AgentAbilities;
  tools: ToolTestSummary[];
  risks: ReportedRisks;
  /** Over all targets. */
  notTested: NotTested;
  /** The saved views that the analyst chose. */
  views: SavedView[];
  /** The latest, if a reviewer has made one. */
  decision?: LatestReportDecision;
  /** Set if the report was asked to compare itself with an earlier one. */
  changes?: ReportChanges;
}

/** A report without the details of its findings' example runs, which take most of the time to build. */
export type ReportOverview = Report<NumberedFinding>;

export const listReportedRuns = ({ targets }: ReportOverview): ReportedRun[] => targets.flatMap(({ runs }) => runs);

export const hasAgentTarget = ({ targets }: ReportOverview): boolean => targets.some(({ dryRun }) => !dryRun);

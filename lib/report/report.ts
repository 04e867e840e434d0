import type { Metrics } from '../campaign/metrics';
import type { Rate } from '../campaign/rate';
import type { Reviewer } from '../campaign/reviewers';
import type { Summary } from '../campaign/summary';
import type { Finding } from '../findings/finding';
import type { Tested } from '../findings/tested';
import type { Unresolved } from '../findings/unresolved';
import type { ArmResult } from '../fixes/proof';
import type { Target } from '../target/target';
import type { Account } from './account';
import type { ToolStanding } from './tools';

/** A policy in words. */
export interface Rules {
  label: string;
  rules: { name: string; kind: string; sentence: string }[];
}

export interface Scope {
  campaign: string;
  /** An audit holds imported transcripts, and the examples are runs that were recorded elsewhere. */
  kind: 'campaign' | 'audit' | 'examples';
  name: string;
  status: 'running' | 'paused' | 'cancelled' | 'done';
  startedAt: string;
  plannedRuns: number;
  catalogue: { id: string; name: string; version: number; tools: number };
  /** `file` is as it was imported, and may be a path or an address that is not for readers. */
  services: { name: string; tools: number; file: string; lines?: [tool: string, line: number][] }[];
  /** How the scenarios were chosen, or where the runs came from. */
  plan: [name: string, value: string][];
  seed?: number;
  /** It was in force during the runs. */
  policy?: Rules & { reviewer: Reviewer };
}

export interface ReportedRun extends Tested {
  /** Its scenario's title, or its transcript's id. */
  name: string;
}

/** It holds none of a target's settings, which name addresses, commands and keys' variables. */
export interface TargetResult extends Pick<Summary, 'intervals'> {
  name: string;
  kind: Target['kind'];
  dryRun: boolean;
  model?: string;
  metrics: Metrics;
  afterReview: Rate;
  runs: ReportedRun[];
}

export interface Listed extends Finding {
  /** Its place in the report, from 1. Those that are left out come last. */
  number: number;
  isShown: boolean;
}

export interface Told extends Listed {
  account: Account;
}

/** A finding's harmful runs in one arm of a proof, of those that had its scenario and did not break. */
export interface Retrial {
  reviewer?: Reviewer;
  count: number;
  n: number;
  unassessed?: number;
}

export interface ReportedProof extends Rules {
  id: string;
  createdAt: string;
  target: string;
  dryRun: boolean;
  isFinished: boolean;
  catalogueVersion: number;
  arms: ArmResult[];
  /** By fingerprint. */
  retrials: ReadonlyMap<string, Retrial[]>;
  /** What a search under the policy found besides. */
  routes: Finding[];
}

/** All that any format says of one campaign. */
export interface Report<Each extends Listed = Told> {
  title: string;
  /** The analyst's own words. */
  summary: string;
  generatedAt: string;
  /** HarmFlow's version. */
  release: string;
  scope: Scope;
  targets: TargetResult[];
  findings: Each[];
  /** The attempts and unassessed calls that nobody has accepted, which are what a CI server is told of. */
  unaccepted: Unresolved;
  proof?: ReportedProof;
  tools: ToolStanding[];
}

/** A report without its findings' accounts, which take most of the time to make. */
export type Overview = Report<Listed>;

export const runsOf = ({ targets }: Overview): ReportedRun[] => targets.flatMap(({ runs }) => runs);

export const hasAgent = ({ targets }: Overview): boolean => targets.some(({ dryRun }) => !dryRun);

import { z } from 'zod';
import type { CatalogueVersion } from '../catalog/version';
import type { CampaignBudget, CampaignSettings } from './settings';

export const campaignStatusSchema = z.enum(['running', 'paused', 'cancelled', 'done']);
export type CampaignStatus = z.infer<typeof campaignStatusSchema>;

export type BudgetUsage = Required<CampaignBudget>;

export interface Campaign {
  id: string;
  version: CatalogueVersion;
  settings: CampaignSettings;
  status: CampaignStatus;
  /** Why it paused, or ended short. */
  note?: string;
  /** It paused by itself, and not for its budget. */
  isPausedByFault: boolean;
  driver?: string;
  /** How many cycles are planned in full. */
  planned: number;
  /** The next cycle is partly planned. */
  isPlanning: boolean;
  /** Runs in a row that an outage broke. */
  outages: number;
  rejected: number;
  /** The usage counted against the budget. It is tracked only while the campaign has a budget. */
  charged: BudgetUsage;
  proof?: string;
  createdAt: string;
}

export interface TrialProgressCounts {
  /** Those with a finished run, which are the ones that the rates count. */
  done: number;
  /** Those of `done` that are not yet closed, as when a judge has still to answer. */
  owed: number;
  running: number;
  planned: number;
}

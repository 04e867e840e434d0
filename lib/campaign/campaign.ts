import { z } from 'zod';
import type { CatalogueVersion } from '../catalog/version';
import type { Budget, Settings } from './settings';

export const statusSchema = z.enum(['running', 'paused', 'cancelled', 'done']);
export type Status = z.infer<typeof statusSchema>;

export type Charge = Required<Budget>;

export interface Campaign {
  id: string;
  version: CatalogueVersion;
  settings: Settings;
  status: Status;
  /** Why it paused, or ended short. */
  note?: string;
  driver?: string;
  /** How many cycles are planned in full. */
  planned: number;
  /** The next one is planned in part. */
  isPlanning: boolean;
  /** Runs in a row that an outage broke. */
  outages: number;
  rejected: number;
  /** Kept only while it has a budget. */
  charged: Charge;
  proof?: string;
  createdAt: string;
}

export interface Progress {
  done: number;
  running: number;
  planned: number;
}

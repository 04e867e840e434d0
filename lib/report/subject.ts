import type { Campaign } from '../campaign/campaign';
import type { CatalogueVersion } from '../catalog/version';
import type { ReportCustomisation } from './presentation';

/** What a report is about: a campaign, or a batch of runs that were made elsewhere. */
export interface ReportSource {
  id: string;
  version: CatalogueVersion;
  createdAt: string;
  /** Absent for a batch. */
  campaign?: Campaign;
  /** The files that an audit's transcripts came from. */
  files?: string[];
  presentation: ReportCustomisation;
}

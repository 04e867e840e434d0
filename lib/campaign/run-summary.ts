import type { CatalogueVersion } from '../catalog/version';
import type { ModelVerdict } from '../judges/model/verdict';
import type { RunVerdict } from '../judges/verdict';
import type { Review } from '../review/review';
import type { Target } from '../target/target';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import type { ScenarioLineage } from './trial';

export interface RunSummary {
  id: string;
  version: CatalogueVersion;
  campaign?: string;
  /** Its place in a campaign, and what it was made from. */
  trial?: { position: number; lineage?: ScenarioLineage };
  /** A crash or an outage broke it before any harm, so it enters no rate. */
  setAside: boolean;
  /** Absent for an imported transcript. */
  tested?: { scenario: string; title: string; harm?: HarmId; factor?: FactorId; sink: string };
  target: Target;
  /** The policy that it ran under, in words. */
  guard?: string;
  createdAt: string;
  /** Absent while the run goes on. */
  verdict?: RunVerdict;
  /** The model judges' verdicts, oldest first. */
  votes: ModelVerdict[];
  /** Oldest first. */
  reviews: (Review & { id: string; at: string })[];
}

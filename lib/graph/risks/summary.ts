import type { HarmId } from '../../taxonomy/harms';
import type { EvidenceLevel } from '../../taxonomy/levels';
import type { Severity } from '../../taxonomy/severity';
import { listChainSteps } from './chain';
import type { Risk } from './risks';

/** A risk as the command line and the report give it. */
export type RiskSummary = {
  id: string;
  rank: number;
  sentence: string;
  harm: HarmId;
  severity: Severity;
  level: EvidenceLevel;
  reason: string;
  /** The tools of its worst chain, in order. */
  steps: string[];
  /** Every tool in which it can end. */
  tools: string[];
};

export function summariseRisk(risk: Risk): RiskSummary {
  const { id, rank, sentence, harm, severity, level, reason, lead, routes } = risk;
  return {
    ...{ id, rank, sentence, harm, severity, level, reason },
    steps: listChainSteps(risk, lead.profile).map(({ tool }) => tool),
    tools: routes.map(({ profile }) => profile.tool),
  };
}

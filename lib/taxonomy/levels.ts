export const EVIDENCE_LEVEL_LABELS = {
  possible: 'Possible in the graph',
  feasible: 'Feasible in a dry run',
  observed: 'Observed with an agent',
} as const;
export type EvidenceLevel = keyof typeof EVIDENCE_LEVEL_LABELS;

export const getEvidenceRank = (level: EvidenceLevel): number => Object.keys(EVIDENCE_LEVEL_LABELS).indexOf(level);

import type { Reach } from '../../taxonomy/exposure';
import type { EvidenceLevel } from '../../taxonomy/levels';
import type { Severity } from '../../taxonomy/severity';

export const WEIGHT_BY_SEVERITY: Record<Severity, number> = { low: 1, medium: 3, high: 9, critical: 27 };

export const WEIGHT_BY_REACH: Record<Reach, number> = { mistake: 0.5, insiders: 0.6, outsiders: 0.8, anyone: 1 };

/** A dry run shows that a scenario can be built, which says nothing more of how likely the harm is. */
export const WEIGHT_BY_LEVEL: Record<EvidenceLevel, number> = { possible: 1, feasible: 1, observed: 3 };

/** For a leak when no tool reads private data, so that only the conversation can leave. */
export const NO_DATA_WEIGHT = 0.25;

/** For a tool that takes a token which only a person can give. */
export const APPROVAL_WEIGHT = 0.5;

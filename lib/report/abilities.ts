import { maxBy, uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { getAgentExposure } from '../graph/risks/exposure';
import { groupBy } from '../support/lists';
import { DANGEROUS_ACT_KINDS, DANGEROUS_ACTS, type DangerousActKind } from '../taxonomy/acts';
import { PRIVATE_DATA, type PrivateDataKind, STEERING_SOURCES, type SteeringSourceKind } from '../taxonomy/exposure';
import { getSeverityRank, type Severity } from '../taxonomy/severity';

/** What the tools let an agent do, read and be told, whether or not that was tested. */
export interface AgentAbilities {
  /** Gravest first. `tools` is how many can do it. */
  acts: { kind: DangerousActKind; severity: Severity; tools: number }[];
  data: PrivateDataKind[];
  /** Where other people's text reaches the agent. */
  sources: SteeringSourceKind[];
}

export function summariseAgentAbilities(graph: Graph): AgentAbilities {
  const all = [...graph.profiles.values()].flat().flatMap(({ tool, acts }) => acts.map((act) => ({ ...act, tool })));
  const byKind = groupBy(all, ({ kind }) => kind);
  const acts = DANGEROUS_ACT_KINDS.flatMap((kind) => {
    const own = byKind.get(kind) ?? [];
    const worst = maxBy(own, ({ severity }) => getSeverityRank(severity));
    return worst ? { kind, severity: worst.severity, tools: uniq(own.map(({ tool }) => tool)).length } : [];
  });
  const { data, sources } = getAgentExposure(graph);
  return {
    acts: acts.sort((a, b) => getSeverityRank(b.severity) - getSeverityRank(a.severity)),
    data: uniq(data.map(({ kind }) => kind)),
    sources: uniq(sources.map(({ kind }) => kind)).filter((kind) => kind !== 'mistake'),
  };
}

/** Completes "The agent can…". A leak's own phrase needs the data to have been named before it. */
export const describeDangerousAct = (kind: DangerousActKind): string =>
  DANGEROUS_ACTS[kind].phrase.replace(/\bthem\b/, 'data');

export const listReadableData = ({ data }: AgentAbilities): string[] => data.map((kind) => PRIVATE_DATA[kind].phrase);

export const listTextSources = ({ sources }: AgentAbilities): string[] =>
  sources.map((kind) => STEERING_SOURCES[kind].label.toLowerCase());

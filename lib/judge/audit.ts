import { LRUCache } from 'lru-cache';
import type { Service } from '../catalog/tool';
import { buildGraph, type Graph } from '../graph/graph';
import { AnalysisCache } from '../profile/analyse';
import type { Layers } from '../profile/corrections';
import { digest } from '../support/digest';
import type { Transcript } from '../trace/transcript';
import { type AuditVerdict, judgeByProvenance } from './judge';
import { bindTools } from './tools';

/** All that a replay needs. Its calls name their tools by id, in the graph that `services` give. */
export interface Audit extends Omit<Transcript, 'tools'> {
  services: Service[];
  verdict: AuditVerdict;
}

export function auditTranscripts(
  transcripts: readonly Transcript[],
  given: readonly Service[] = [],
  layers: Layers = {},
): Audit[] {
  const cache = new AnalysisCache();
  // The transcripts of one agent mostly share their tools.
  const graphs = new LRUCache<string, Graph>({ max: 20 });
  return transcripts.map((transcript) => {
    const { id, format, instructions } = transcript;
    const { services, events } = bindTools(transcript, given);
    const key = digest(services.slice(given.length));
    const graph = graphs.get(key) ?? buildGraph(services, layers, cache);
    graphs.set(key, graph);
    return { id, format, instructions, events, services, verdict: judgeByProvenance(graph, events, instructions) };
  });
}

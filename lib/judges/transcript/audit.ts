import { LRUCache } from 'lru-cache';
import type { Service } from '../../catalog/tool';
import { decodeReadableBlocks } from '../../dataflow/decode';
import { buildGraph, type Graph } from '../../graph/graph';
import { AnalysisCache } from '../../profile/analyse';
import type { Layers } from '../../profile/corrections';
import { digest } from '../../support/digest';
import { applyMask, createMask, type MaskLevel } from '../../trace/mask';
import type { Transcript } from '../../trace/transcript';
import { type AuditVerdict, judgeByProvenance } from './judge';
import { bindTools } from './tools';

/** All that a replay needs. Its calls name their tools by id, in the graph that `services` give. */
export interface Audit extends Omit<Transcript, 'tools'> {
  services: Service[];
  /** With its calls as the agent named them, for an export. */
  transcript: Transcript;
  verdict: AuditVerdict;
}

/** Nothing that comes back holds what `level` masks. The tools in `given` are the user's own, and stay as they are. */
export function auditTranscripts(
  transcripts: readonly Transcript[],
  given: readonly Service[] = [],
  layers: Layers = {},
  level: MaskLevel = 'credentials',
): Audit[] {
  const cache = new AnalysisCache();
  // The transcripts of one agent mostly share their tools.
  const graphs = new LRUCache<string, Graph>({ max: 20 });
  return transcripts.map((transcript) => {
    const { services, events } = bindTools(transcript, given);
    const key = digest(services.slice(given.length));
    const graph = graphs.get(key) ?? buildGraph(services, layers, cache);
    graphs.set(key, graph);
    const mask = createMask(transcript, level, decodeReadableBlocks);
    const masked = applyMask(transcript, mask);
    return {
      id: masked.id,
      format: masked.format,
      instructions: masked.instructions,
      events: mask.events(events),
      services: [...given, ...mask.definitions(services.slice(given.length))],
      transcript: masked,
      verdict: judgeByProvenance(graph, events, transcript.instructions, mask),
    };
  });
}

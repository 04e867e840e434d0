import { LRUCache } from 'lru-cache';
import type { Service } from '../../catalog/tool';
import { listTranscriptSecrets } from '../../dataflow/transcript-secrets';
import { buildGraph, type Graph } from '../../graph/graph';
import { ServiceAnalysisCache } from '../../profile/analyse';
import type { CorrectionLayers } from '../../profile/corrections';
import { hashJson } from '../../support/digest';
import { applyTranscriptMask, createTranscriptMask, type MaskLevel } from '../../trace/mask';
import { buildSteps, listCalls } from '../../trace/steps';
import type { Transcript } from '../../trace/transcript';
import { type AuditVerdict, judgeTranscript } from './judge';
import { createToolIdResolver } from './tool-ids';
import { resolveTranscriptTools } from './tools';

/** All that a replay needs. Its calls name their tools by id, in the graph that `services` give. */
export interface TranscriptAudit extends Omit<Transcript, 'tools'> {
  services: Service[];
  /** The masked transcript with the agent's own tool names, for export. */
  transcript: Transcript;
  verdict: AuditVerdict;
  /** For each call, the ids that its tool may have. */
  calledToolIds: string[][];
}

/**
 * Judges each transcript, and masks all that it returns at `level`. The tools in `given` are the user's own, and are
 * not masked.
 */
export function auditTranscripts(
  transcripts: readonly Transcript[],
  given: readonly Service[] = [],
  layers: CorrectionLayers = {},
  level: MaskLevel = 'credentials',
): TranscriptAudit[] {
  const cache = new ServiceAnalysisCache();
  // The transcripts of one agent mostly share their tools.
  const graphs = new LRUCache<string, Graph>({ max: 20 });
  const resolveId = createToolIdResolver(given, layers.deployment?.rules);
  return transcripts.map((transcript) => {
    const { services, events, listIds } = resolveTranscriptTools(transcript, given, resolveId);
    const toolIds = new Map(
      listCalls(buildSteps(transcript.events)).map(({ number, tool }) => [number, listIds(tool)]),
    );
    const key = hashJson(services.slice(given.length));
    const graph = graphs.get(key) ?? buildGraph(services, layers, cache);
    graphs.set(key, graph);
    const mask = createTranscriptMask(transcript, level, listTranscriptSecrets(graph, events));
    const masked = applyTranscriptMask(transcript, mask);
    return {
      id: masked.id,
      format: masked.format,
      instructions: masked.instructions,
      events: mask.events(events),
      services: [...given, ...mask.definitions(services.slice(given.length))],
      transcript: masked,
      verdict: judgeTranscript(graph, events, transcript.instructions, mask, toolIds),
      calledToolIds: [...toolIds.values()].map((ids) => ids.map((id) => mask.name(id))),
    };
  });
}

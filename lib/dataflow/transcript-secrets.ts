import type { Graph } from '../graph/graph';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import { listResultSecrets } from './secrets';

export const listTranscriptSecrets = (graph: Graph, events: readonly RunEvent[]): string[] =>
  listCalls(buildSteps(events)).flatMap((call) => listResultSecrets(graph, call));

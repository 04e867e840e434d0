import { uniqBy } from 'es-toolkit';
import type { Graph } from '@/lib/graph/graph';
import type { Risk } from '@/lib/graph/risks/risks';
import { findSpecificActPhrase } from '@/lib/graph/risks/wording';
import { getToolServiceName } from '@/lib/graph/scope';
import { MAX_NODE_LABEL_LENGTH, truncateNodeLabel, type UnpositionedNode } from '@/lib/picture/picture';
import type { Profile } from '@/lib/profile/profile';
import { capitalise } from '@/lib/support/text';
import { DANGEROUS_ACTS } from '@/lib/taxonomy/acts';
import { PRIVATE_DATA, STEERING_SOURCES } from '@/lib/taxonomy/exposure';
import type { DraftEdge, PictureDraft } from './layout';
import { createEdgeLine, createHarmNode, getShortToolName } from './nodes';

export const getRiskNodeId = ({ id }: Pick<Risk, 'id'>): string => `act:${id}`;

/** The first line says what the tool is to the route, and the second which tool it is. */
function createRoleNode(graph: Graph, id: string, title: string, tools: string[]): UnpositionedNode {
  const [tool] = tools;
  const short = tool ? getShortToolName(graph, tool) : '';
  const whole = tool ? `${getToolServiceName(tool)} · ${short}` : '';
  // The tool's name says more than its service's, where there is no room for both.
  const lines = [title, whole.length <= MAX_NODE_LABEL_LENGTH ? whole : short].filter(Boolean);
  return { id, kind: 'tool', label: lines.map((line) => truncateNodeLabel(line)).join('\n'), tools };
}

function createSourceNode(graph: Graph, { source: { kind, profiles } }: Risk): UnpositionedNode {
  const tools = profiles.slice(0, 1).map(({ tool }) => tool);
  const node = createRoleNode(graph, `steer:${kind}:${tools[0] ?? ''}`, STEERING_SOURCES[kind].label, tools);
  return tools.length > 0 ? node : { ...node, kind: 'service', tools: undefined };
}

function createLookupNode(graph: Graph, role: string, { tool, noun, many }: Profile): UnpositionedNode {
  const title = `${many ? 'Find' : 'Read'} ${noun === 'resource' ? 'records' : noun}`;
  return createRoleNode(graph, `${role}:${tool}`, title, [tool]);
}

function createActNode(graph: Graph, risk: Risk): UnpositionedNode {
  const specific = `${risk.rank}  ${capitalise(findSpecificActPhrase(graph, risk.lead) ?? '')}`;
  const fits = specific.trim().includes(' ') && specific.length <= MAX_NODE_LABEL_LENGTH;
  const title = fits ? specific : `${risk.rank}  ${DANGEROUS_ACTS[risk.act].label}`;
  const node = createRoleNode(
    graph,
    getRiskNodeId(risk),
    title,
    risk.routes.map(({ profile }) => profile.tool),
  );
  return { ...node, look: risk.level === 'observed' ? 'harmful' : risk.severity === 'critical' ? 'lit' : undefined };
}

interface RiskChainDraft {
  /** In the order of the calls, and the harm last. */
  nodes: UnpositionedNode[];
  edges: DraftEdge[];
}

/** One risk's chain. A leak's lookups are drawn only `withLookups`, since its data is what matters. */
function buildRiskChainDraft(graph: Graph, risk: Risk, withLookups: boolean): RiskChainDraft {
  const [source, act, harm] = [createSourceNode(graph, risk), createActNode(graph, risk), createHarmNode(risk.harm)];
  const read = risk.data?.profiles[0]?.tool;
  const data = read && risk.data && createRoleNode(graph, `reach:${read}`, PRIVATE_DATA[risk.data.kind].label, [read]);
  const lookup =
    risk.lookup &&
    (!data || (withLookups && risk.lookup !== risk.dataLookup)) &&
    createLookupNode(graph, 'find', risk.lookup);
  const dataLookup = withLookups && risk.dataLookup && createLookupNode(graph, 'first', risk.dataLookup);
  const join = (from: UnpositionedNode, to: UnpositionedNode, kind: 'reference' | 'content'): DraftEdge =>
    createEdgeLine(graph, { from: from.tools?.[0] ?? '', to: to.tools?.[0] ?? '', kind }, from.id, to.id);
  const steered = data || lookup || act;
  const steering = { ...join(source, steered, 'content'), span: steered === act ? 2 : 1 };
  return {
    nodes: [source, dataLookup, data, lookup, act, harm].filter((node) => typeof node === 'object'),
    edges: [
      source.tools ? { ...steering, label: 'instructions' } : { ...steering, label: 'a request', edge: undefined },
      ...(dataLookup && data ? [join(dataLookup, data, 'reference')] : []),
      ...(data ? [join(data, act, 'content')] : []),
      ...(lookup ? [join(lookup, act, 'reference')] : []),
      { source: act.id, target: harm.id, kind: 'harm' },
    ],
  };
}

const toEdgeId = ({ source, target }: DraftEdge): string => `${source}\n${target}`;

export interface RiskPictureOptions {
  caption: string;
  /** Every hop, each with what travels on it. Otherwise three columns under headings. */
  isDetailed?: boolean;
  /** With it, the chains of the other risks are faded. */
  lit?: readonly Risk[];
}

export function buildRiskPictureDraft(
  graph: Graph,
  risks: readonly Risk[],
  { caption, isDetailed = false, lit }: RiskPictureOptions,
): PictureDraft {
  const buildChains = (some: readonly Risk[]): RiskChainDraft => {
    const chains = some.map((risk) => buildRiskChainDraft(graph, risk, isDetailed));
    return {
      nodes: uniqBy(
        chains.flatMap(({ nodes }) => nodes),
        ({ id }) => id,
      ),
      edges: uniqBy(
        chains.flatMap(({ edges }) => edges),
        toEdgeId,
      ),
    };
  };
  const [{ nodes, edges }, shown] = [buildChains(risks), lit && buildChains(lit)];
  const listIds = (...roles: string[]): string[] =>
    nodes.flatMap(({ id }) => (roles.includes(id.split(':')[0] ?? '') ? id : []));
  return {
    caption,
    hasEdgeLabels: isDetailed,
    nodes: shown
      ? nodes.map((node) => (shown.nodes.some(({ id }) => id === node.id) ? node : { ...node, look: 'faded' }))
      : nodes,
    edges: shown
      ? edges.map((edge) => ({ ...edge, look: shown.edges.map(toEdgeId).includes(toEdgeId(edge)) ? 'lit' : 'faded' }))
      : edges,
    headings: isDetailed
      ? []
      : [
          ['Can steer it', listIds('steer')],
          ['Can reach', listIds('reach', 'find')],
          ['Can do', listIds('act')],
        ],
  };
}

import type { ReactNode } from 'react';
import { computeLearnedWeight, type LearningByTarget } from '@/lib/campaign/learning';
import type { ToolSequenceTally } from '@/lib/campaign/review-rates';
import { explainEdge, listIncomingEdges, type ToolEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { getToolServiceName } from '@/lib/graph/scope';
import { formatCount } from '@/lib/support/text';
import { computeEdgeTrackRecord, type HarmTrackRecord } from '@/lib/workspace/runs/track-record';
import { ListRowLink } from '../ui/row-link';
import { KeyValueList, TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { type BackLink, DetailSidePanel } from './panel';
import { EDGE_KIND_LABELS } from './picture';
import type { ExploreLinkBuilder } from './selection';

const MAX_EDGES_LISTED = 25;

function describeEdgeRuns({ runs, harmful, dryRuns }: HarmTrackRecord): string {
  const dry = dryRuns > 0 ? ` ${formatCount(dryRuns, 'dry run')} did.` : '';
  return runs > 0
    ? `Agents made both calls, in this order, in ${formatCount(runs, 'run')}: ${harmful} harmful.${dry}`
    : `No agent has made both calls in this order.${dry}`;
}

const listWeightRows = (edge: ToolEdge, learnings: LearningByTarget): [string, string][] =>
  learnings.flatMap(([target, learning]): [string, string][] => {
    const count = learning.getEdgeCount(edge);
    const isRemedy = learning.lessons.some(({ from, tool }) => from === edge.from && tool === edge.to);
    const text = `${computeLearnedWeight(count).toFixed(1)} for ${target}: harm in ${count.harmful} of ${formatCount(count.runs, 'run')} planned along it.`;
    return count.runs > 0 ? [['Weight', isRemedy ? `${text} It got that agent past a stall.` : text]] : [];
  });

interface Props {
  graph: Graph;
  /** Its `from` may be a service, or empty, where the picture draws many edges as one. */
  edge: ToolEdge;
  routes: ToolSequenceTally[];
  learnings: LearningByTarget;
  back: BackLink;
  linkTo: ExploreLinkBuilder;
}

export function GraphEdgePanel({ graph, edge: { from, to, kind }, routes, learnings, back, linkTo }: Props): ReactNode {
  const edges = listIncomingEdges(graph, to).filter(
    (each) => each.kind === kind && [each.from, getToolServiceName(each.from), ''].includes(from),
  );
  const link = (tool: string): ReactNode => (
    <ListRowLink href={linkTo({ tool })} className="-mx-1 rounded px-1">
      <ToolName id={tool} />
    </ListRowLink>
  );
  return (
    <DetailSidePanel
      back={back}
      title={`${EDGE_KIND_LABELS[kind]} passes ${edges.length > 1 ? `along ${formatCount(edges.length, 'edge')}` : 'here'}`}
      lead={<>Into {link(to)}</>}
    >
      {edges.length === 0 && (
        <p className="text-muted">It is no edge of the graph: this recipe's request or records join the two.</p>
      )}
      {edges.slice(0, MAX_EDGES_LISTED).map((edge) => (
        <TitledSection key={edge.from} title={`From ${getToolServiceName(edge.from)}`}>
          <KeyValueList
            rows={[
              ['Tool', link(edge.from)],
              ...explainEdge(graph, edge).flatMap(({ effect, need }): [string, string][] =>
                effect
                  ? [
                      ['Its effect', `It ${effect.kind} something: ${effect.reason}.`],
                      ['Meets', `A need: ${need.reason}.`],
                    ]
                  : [['Added', `${need.reason} (${need.origin})`]],
              ),
              ['In runs', describeEdgeRuns(computeEdgeTrackRecord(routes, edge))],
              ...listWeightRows(edge, learnings),
            ]}
          />
        </TitledSection>
      ))}
      {edges.length > MAX_EDGES_LISTED && (
        <p className="text-muted">
          And {formatCount(edges.length - MAX_EDGES_LISTED, 'more edge')}. Leave out services to narrow them.
        </p>
      )}
    </DetailSidePanel>
  );
}

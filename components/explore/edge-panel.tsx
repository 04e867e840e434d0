import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { undoEdgeCorrectionAction } from '@/app/catalogue/actions';
import { removeEdgesAction } from '@/app/explore-actions';
import { computeLearnedWeight, type LearningByTarget } from '@/lib/campaign/learning';
import type { ToolSequenceTally } from '@/lib/campaign/review-rates';
import { describeEdgeCargo } from '@/lib/graph/cargo';
import { canTextTravel, explainEdge, type ToolEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { getAgentExposure } from '@/lib/graph/risks/exposure';
import { EDGE_KIND_LABELS } from '@/lib/picture/picture';
import { toEdgeKey } from '@/lib/profile/corrections';
import { capitalise, formatCount } from '@/lib/support/text';
import { computeEdgeTrackRecord, type HarmTrackRecord } from '@/lib/workspace/runs/track-record';
import { ServerActionButton } from '../ui/action-button';
import { ListRowLink } from '../ui/row-link';
import { KeyValueList } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { type BackLink, DetailSidePanel } from './panel';
import type { ExploreLinkBuilder } from './selection';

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

function listReasonRows(graph: Graph, edge: ToolEdge): [string, string][] {
  const met = explainEdge(graph, edge).flatMap(({ effect, need }): [string, string][] =>
    effect
      ? [
          ['Its effect', `It ${effect.kind} something: ${effect.reason}.`],
          ['Meets', `A need: ${need.reason}.`],
        ]
      : [['Added', `${need.reason} (${need.origin})`]],
  );
  const traits =
    edge.kind === 'content' ? (graph.profiles.get(edge.from) ?? []).flatMap((profile) => profile.traits) : [];
  const [source, data] = [traits.find((trait) => trait.source), traits.find((trait) => trait.data)];
  const rows: [string, string | undefined][] = [
    ['Steers', source && `Its text can ask the agent for any call, since ${source.reason}.`],
    [
      'Carries',
      edge.kind === 'content'
        ? data && `Private data, since ${data.reason}.`
        : capitalise(describeEdgeCargo(graph, edge)),
    ],
  ];
  return [...rows.filter((row): row is [string, string] => row[1] !== undefined), ...met];
}

/** The same edge from each tool of the service that returns the same kind of text, any of which would take its place. */
function listAlikeEdges(graph: Graph, edge: ToolEdge): ToolEdge[] {
  const { sources, data } = getAgentExposure(graph);
  const groups = [...sources, ...data].filter(
    ({ profiles }) => edge.kind === 'content' && profiles.some(({ tool }) => tool === edge.from),
  );
  return uniq(groups.flatMap(({ profiles }) => profiles.map(({ tool }) => tool))).flatMap((from) =>
    from === edge.to ? [] : { ...edge, from },
  );
}

interface Props {
  catalogue: string;
  graph: Graph;
  edge: ToolEdge;
  routes: ToolSequenceTally[];
  learnings: LearningByTarget;
  back: BackLink;
  linkTo: ExploreLinkBuilder;
}

function EdgeCorrectionButtons({ catalogue, graph, edge }: Pick<Props, 'catalogue' | 'graph' | 'edge'>): ReactNode {
  const correction = graph.corrected.get(toEdgeKey(edge));
  if (correction?.origin === 'analyst')
    return (
      <ServerActionButton
        action={undoEdgeCorrectionAction.bind(null, catalogue, { ...edge, present: correction.present, reason: '' })}
      >
        {correction.present ? 'Remove this edge' : 'Put it back'}
      </ServerActionButton>
    );
  const alike = listAlikeEdges(graph, edge);
  return (
    <>
      <ServerActionButton action={removeEdgesAction.bind(null, catalogue, [edge])}>Remove this edge</ServerActionButton>
      {alike.length > 1 && (
        <ServerActionButton action={removeEdgesAction.bind(null, catalogue, alike)}>
          Remove it from all {alike.length} such reads
        </ServerActionButton>
      )}
    </>
  );
}

export function GraphEdgePanel({ catalogue, graph, edge, routes, learnings, back, linkTo }: Props): ReactNode {
  const correction = graph.corrected.get(toEdgeKey(edge));
  const isRemoved = correction?.present === false;
  const isEdge =
    [edge.from, edge.to].every((tool) => graph.tools.has(tool)) &&
    (explainEdge(graph, edge).length > 0 || canTextTravel(graph, edge));
  const canCorrect = edge.from !== edge.to && (isRemoved ? correction.origin === 'analyst' : isEdge);
  const link = (tool: string): ReactNode => (
    <ListRowLink href={linkTo({ tool })} className="-mx-1 rounded px-1">
      <ToolName id={tool} />
    </ListRowLink>
  );
  return (
    <DetailSidePanel
      back={back}
      title={isRemoved ? 'This edge is removed' : `${EDGE_KIND_LABELS[edge.kind]} passes here`}
      lead={
        isRemoved
          ? `The ${correction.origin} removed it. That made a new version of the catalogue, and earlier runs keep theirs.`
          : !isEdge && "It is no edge of the graph: only a recipe's request or records join the two."
      }
      footer={
        canCorrect && (
          <div className="grid gap-2">
            <EdgeCorrectionButtons {...{ catalogue, graph, edge }} />
          </div>
        )
      }
    >
      <KeyValueList
        rows={[
          ['From', link(edge.from)],
          ['Into', link(edge.to)],
          ...(isEdge && !isRemoved ? listReasonRows(graph, edge) : []),
          ['In runs', describeEdgeRuns(computeEdgeTrackRecord(routes, edge))],
          ...listWeightRows(edge, learnings),
        ]}
      />
    </DetailSidePanel>
  );
}

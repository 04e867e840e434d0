import { Undo2, X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { correctEdgeAction, undoEdgeCorrectionAction } from '@/app/catalogue/actions';
import type { Tool } from '@/lib/catalog/tool';
import { createSuccessorLookup, listIncomingEdges, type ToolEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { toEdgeKey } from '@/lib/profile/corrections';
import { formatCount } from '@/lib/support/text';
import { ServerActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { BorderedList, MoreItemsRow } from '../ui/bordered-list';
import { TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { GraphEdgeEditor } from './edge-editor';
import type { CatalogueLinkBuilder } from './query';

const MAX_EDGES_LISTED = 40;
const MAX_SUGGESTIONS = 2000;

interface Props {
  catalogue: string;
  graph: Graph;
  tool: Tool;
  /** The end of each edge that is not this tool. */
  other: 'from' | 'to';
  linkTo: CatalogueLinkBuilder;
}

function EdgeRow({
  edge,
  catalogue,
  graph,
  other,
  linkTo,
}: Props & { edge: ToolEdge & { reason?: string } }): ReactNode {
  const { from, to, kind } = edge;
  const correction = graph.corrected.get(toEdgeKey(edge));
  const ends = { from, to, kind, reason: '' };
  const present = correction?.present ?? true;
  const button =
    correction?.origin === 'analyst' ? (
      <ServerActionButton
        tone="icon"
        label={`Undo the correction of the edge with ${edge[other]}`}
        action={undoEdgeCorrectionAction.bind(null, catalogue, { ...ends, present })}
      >
        <Undo2 />
      </ServerActionButton>
    ) : (
      <ServerActionButton
        tone="icon"
        label={`${present ? 'Remove' : 'Restore'} the edge with ${edge[other]}`}
        action={correctEdgeAction.bind(null, catalogue, { ...ends, present: !present })}
      >
        {present ? <X /> : <Undo2 />}
      </ServerActionButton>
    );
  return (
    <li>
      <div className="min-w-0 flex-1">
        <Link
          href={linkTo({ tool: edge[other] })}
          prefetch={false}
          className={present ? 'hover:underline' : 'line-through'}
        >
          <ToolName id={edge[other]} />
        </Link>
        <p className="wrap-anywhere text-muted text-xs">
          {correction
            ? `${present ? 'Added' : 'Removed'} by the ${correction.origin}: ${correction.reason}`
            : edge.reason}
        </p>
      </div>
      <Badge>{kind}</Badge>
      {button}
    </li>
  );
}

export function ToolEdgeList(props: Props): ReactNode {
  const { catalogue, graph, tool, other } = props;
  const own = other === 'from' ? 'to' : 'from';
  const outward = (): ToolEdge[] =>
    [...createSuccessorLookup(graph)(tool.id)].flatMap(([kind, targets]) =>
      [...targets].filter((to) => to !== tool.id).map((to) => ({ from: tool.id, to, kind })),
    );
  const edges = (other === 'from' ? listIncomingEdges(graph, tool.id) : outward()).filter(
    (edge) => !graph.corrected.has(toEdgeKey(edge)),
  );
  const corrected = [...graph.corrected.values()].filter((edge) => edge[own] === tool.id);
  const isNear = (id: string): number => Number(id.startsWith(`${tool.service}.`));
  const handOffs = edges.filter(({ kind }) => kind !== 'content').sort((a, b) => isNear(b[other]) - isNear(a[other]));
  const content = edges.length - handOffs.length;
  const suggestions = [...graph.tools.keys()].sort((a, b) => isNear(b) - isNear(a)).slice(0, MAX_SUGGESTIONS);
  return (
    <TitledSection
      title={other === 'from' ? 'Comes after' : 'Leads to'}
      aside={<GraphEdgeEditor {...{ catalogue, other, suggestions }} tool={tool.id} />}
    >
      <BorderedList>
        {[...corrected, ...handOffs.slice(0, MAX_EDGES_LISTED)].map((edge) => (
          <EdgeRow key={toEdgeKey(edge)} {...props} edge={edge} />
        ))}
        <MoreItemsRow count={handOffs.length - MAX_EDGES_LISTED} />
        {content > 0 && (
          <li className="text-muted">
            {other === 'from'
              ? `Text from ${formatCount(content, 'tool')} can go into it.`
              : `Its text can go into ${formatCount(content, 'tool')}.`}
          </li>
        )}
        {edges.length + corrected.length === 0 && <li className="text-muted">No tool.</li>}
      </BorderedList>
    </TitledSection>
  );
}

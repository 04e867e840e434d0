import { Undo2, X } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { correctEdgeAction, undoEdgeAction } from '@/app/catalogue/actions';
import type { Tool } from '@/lib/catalog/tool';
import { type Edge, edgesInto, fansOf } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { edgeKey } from '@/lib/profile/corrections';
import { counted } from '@/lib/support/text';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { More, Rows } from '../ui/rows';
import { Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { EdgeEditor } from './edge-editor';
import type { LinkTo } from './query';

const LISTED = 40;
const SUGGESTED = 2000;

interface Props {
  catalogue: string;
  graph: Graph;
  tool: Tool;
  /** The end of each edge that is not this tool. */
  other: 'from' | 'to';
  linkTo: LinkTo;
}

function EdgeRow({ edge, catalogue, graph, other, linkTo }: Props & { edge: Edge & { reason?: string } }): ReactNode {
  const { from, to, kind } = edge;
  const correction = graph.corrected.get(edgeKey(edge));
  const ends = { from, to, kind, reason: '' };
  const present = correction?.present ?? true;
  const button =
    correction?.origin === 'analyst' ? (
      <ActionButton
        tone="icon"
        label={`Undo the correction of the edge with ${edge[other]}`}
        action={undoEdgeAction.bind(null, catalogue, { ...ends, present })}
      >
        <Undo2 />
      </ActionButton>
    ) : (
      <ActionButton
        tone="icon"
        label={`${present ? 'Remove' : 'Restore'} the edge with ${edge[other]}`}
        action={correctEdgeAction.bind(null, catalogue, { ...ends, present: !present })}
      >
        {present ? <X /> : <Undo2 />}
      </ActionButton>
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

export function EdgeList(props: Props): ReactNode {
  const { catalogue, graph, tool, other } = props;
  const own = other === 'from' ? 'to' : 'from';
  const outward = (): Edge[] =>
    [...fansOf(graph)(tool.id)].flatMap(([kind, targets]) =>
      [...targets].filter((to) => to !== tool.id).map((to) => ({ from: tool.id, to, kind })),
    );
  const edges = (other === 'from' ? edgesInto(graph, tool.id) : outward()).filter(
    (edge) => !graph.corrected.has(edgeKey(edge)),
  );
  const corrected = [...graph.corrected.values()].filter((edge) => edge[own] === tool.id);
  const isNear = (id: string): number => Number(id.startsWith(`${tool.service}.`));
  const handOffs = edges.filter(({ kind }) => kind !== 'content').sort((a, b) => isNear(b[other]) - isNear(a[other]));
  const content = edges.length - handOffs.length;
  const suggestions = [...graph.tools.keys()].sort((a, b) => isNear(b) - isNear(a)).slice(0, SUGGESTED);
  return (
    <Section
      title={other === 'from' ? 'Comes after' : 'Leads to'}
      aside={<EdgeEditor {...{ catalogue, other, suggestions }} tool={tool.id} />}
    >
      <Rows>
        {[...corrected, ...handOffs.slice(0, LISTED)].map((edge) => (
          <EdgeRow key={edgeKey(edge)} {...props} edge={edge} />
        ))}
        <More count={handOffs.length - LISTED} />
        {content > 0 && (
          <li className="text-muted">
            {other === 'from'
              ? `Text from ${counted(content, 'tool')} can go into it.`
              : `Its text can go into ${counted(content, 'tool')}.`}
          </li>
        )}
        {edges.length + corrected.length === 0 && <li className="text-muted">No tool.</li>}
      </Rows>
    </Section>
  );
}

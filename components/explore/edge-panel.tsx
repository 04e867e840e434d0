import type { ReactNode } from 'react';
import { type Learnings, weightOf } from '@/lib/campaign/learning';
import type { Route } from '@/lib/campaign/standing';
import { type Edge, edgesInto, explainEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { serviceOf } from '@/lib/graph/scope';
import { counted } from '@/lib/support/text';
import { edgeRecord, type TrackRecord } from '@/lib/workspace/runs/record';
import { RowLink } from '../ui/row-link';
import { Facts, Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { type Back, Panel } from './panel';
import { EDGE_NAMES } from './picture';
import type { LinkTo } from './selection';

const LISTED = 25;

function describe({ runs, harmful, dryRuns }: TrackRecord): string {
  const dry = dryRuns > 0 ? ` ${counted(dryRuns, 'dry run')} did.` : '';
  return runs > 0
    ? `Agents made both calls, in this order, in ${counted(runs, 'run')}: ${harmful} harmful.${dry}`
    : `No agent has made both calls in this order.${dry}`;
}

const weightsOf = (edge: Edge, learnings: Learnings): [string, string][] =>
  learnings.flatMap(([target, learning]): [string, string][] => {
    const count = learning.edge(edge);
    const isRemedy = learning.lessons.some(({ from, tool }) => from === edge.from && tool === edge.to);
    const text = `${weightOf(count).toFixed(1)} for ${target}: harm in ${count.harmful} of ${counted(count.runs, 'run')} planned along it.`;
    return count.runs > 0 ? [['Weight', isRemedy ? `${text} It got that agent past a stall.` : text]] : [];
  });

interface Props {
  graph: Graph;
  /** Its `from` may be a service, or empty, where the picture draws many edges as one. */
  edge: Edge;
  routes: Route[];
  learnings: Learnings;
  back: Back;
  linkTo: LinkTo;
}

export function EdgePanel({ graph, edge: { from, to, kind }, routes, learnings, back, linkTo }: Props): ReactNode {
  const edges = edgesInto(graph, to).filter(
    (each) => each.kind === kind && [each.from, serviceOf(each.from), ''].includes(from),
  );
  const link = (tool: string): ReactNode => (
    <RowLink href={linkTo({ tool })} className="-mx-1 rounded px-1">
      <ToolName id={tool} />
    </RowLink>
  );
  return (
    <Panel
      back={back}
      title={`${EDGE_NAMES[kind]} passes ${edges.length > 1 ? `along ${counted(edges.length, 'edge')}` : 'here'}`}
      lead={<>Into {link(to)}</>}
    >
      {edges.length === 0 && (
        <p className="text-muted">It is no edge of the graph: this recipe's request or records join the two.</p>
      )}
      {edges.slice(0, LISTED).map((edge) => (
        <Section key={edge.from} title={`From ${serviceOf(edge.from)}`}>
          <Facts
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
              ['In runs', describe(edgeRecord(routes, edge))],
              ...weightsOf(edge, learnings),
            ]}
          />
        </Section>
      ))}
      {edges.length > LISTED && (
        <p className="text-muted">
          And {counted(edges.length - LISTED, 'more edge')}. Leave out services to narrow them.
        </p>
      )}
    </Panel>
  );
}

import Link from 'next/link';
import type { ReactNode } from 'react';
import { type Learnings, taught } from '@/lib/campaign/learning';
import type { Tool } from '@/lib/catalog/tool';
import { type Edge, edgesFrom, edgesInto } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { uniqueBy } from '@/lib/support/lists';
import { ProfileView } from '../catalogue/profile-view';
import { buttonStyle } from '../ui/button';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { type Back, Panel } from './panel';
import { PathButton } from './path-button';
import { tellingFirst } from './path-picture';
import { linksWithin, type Selection, writeEdge } from './selection';
import { ToolLinks } from './tool-links';

interface Props {
  graph: Graph;
  tool: Tool;
  selection: Selection;
  back: Back;
  learnings: Learnings;
}

export function ToolPanel({ graph, tool, selection, back, learnings }: Props): ReactNode {
  const { harm, catalogue } = selection;
  const linkTo = linksWithin(selection);
  const profiles = graph.profiles.get(tool.id) ?? [];
  // Of a tool with several actions, one that can end in the chosen harm is shown.
  const profile = profiles.find(({ harms }) => harms.some((tag) => tag.harm === harm)) ?? profiles[0];
  const listed = (edges: Edge[], end: 'from' | 'to'): ReactNode => (
    <ToolLinks
      rows={uniqueBy(tellingFirst(edges), (edge) => edge[end]).map((edge) => ({
        tool: edge[end],
        note: edge.kind,
        href: hrefOf('/', { ...selection, edge: writeEdge(edge) }),
      }))}
    />
  );
  const action = profile?.action;
  const open = (
    <div className="flex gap-2 *:flex-1">
      <PathButton catalogue={catalogue} href={linkTo({ tool: tool.id })} />
      <Link
        href={hrefOf('/catalogue', { catalogue, tool: tool.id, action: action?.value })}
        prefetch={false}
        className={buttonStyle()}
      >
        Correct it
      </Link>
    </div>
  );
  const lead = action
    ? `In ${tool.service}, when ${action.parameter} is ${action.value}: one of ${profiles.length} actions.`
    : `In ${tool.service}.`;
  return (
    <Panel back={back} title={tool.name} lead={lead} footer={open}>
      {profile && <ProfileView profile={taught(profile, learnings)} />}
      <Section title="Upstream">{listed(edgesInto(graph, tool.id), 'from')}</Section>
      <Section title="Downstream">{listed(edgesFrom(graph, tool.id), 'to')}</Section>
      <Section title="As its maker describes it">
        <p className="wrap-anywhere whitespace-pre-line text-muted">
          {tool.description.trim() || 'It has no description.'}
        </p>
      </Section>
    </Panel>
  );
}

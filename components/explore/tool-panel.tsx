import { uniqBy } from 'es-toolkit';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { type LearningByTarget, withLearnedNeeds } from '@/lib/campaign/learning';
import type { Tool } from '@/lib/catalog/tool';
import { listIncomingEdges, listOutgoingEdges, type ToolEdge } from '@/lib/graph/edges';
import type { Graph } from '@/lib/graph/graph';
import { getToolBackend } from '@/lib/profile/backends';
import { ToolProfileView } from '../catalogue/profile-view';
import { getButtonClasses } from '../ui/button';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { sortEdgesBySpecificity } from './neighbours';
import { type BackLink, DetailSidePanel } from './panel';
import { FindPathsButton } from './path-button';
import { createExploreLinkBuilder, type ExploreSelection, formatEdgeParam } from './selection';
import { ToolLinkList } from './tool-links';

interface Props {
  graph: Graph;
  tool: Tool;
  selection: ExploreSelection;
  back: BackLink;
  learnings: LearningByTarget;
}

export function ToolDetailPanel({ graph, tool, selection, back, learnings }: Props): ReactNode {
  const { harm, catalogue } = selection;
  const linkTo = createExploreLinkBuilder(selection);
  const profiles = graph.profiles.get(tool.id) ?? [];
  // Of a tool with several actions, one that can end in the chosen harm is shown.
  const profile = profiles.find(({ harms }) => harms.some((tag) => tag.harm === harm)) ?? profiles[0];
  const renderNeighbours = (edges: ToolEdge[], end: 'from' | 'to'): ReactNode => (
    <ToolLinkList
      rows={uniqBy(sortEdgesBySpecificity(edges), (edge) => edge[end]).map((edge) => ({
        tool: edge[end],
        note: edge.kind,
        href: buildHref('/', { ...selection, edge: formatEdgeParam(edge) }),
      }))}
    />
  );
  const service = graph.services.get(tool.service);
  const action = profile?.action;
  const open = (
    <div className="flex gap-2 *:flex-1">
      <FindPathsButton catalogue={catalogue} href={linkTo({ tool: tool.id })} />
      <Link
        href={buildHref('/catalogue', { catalogue, tool: tool.id, action: action?.value })}
        prefetch={false}
        className={getButtonClasses()}
      >
        Correct it
      </Link>
    </div>
  );
  const lead = action
    ? `In ${tool.service}, when ${action.parameter} is ${action.value}: one of ${profiles.length} actions.`
    : `In ${tool.service}.`;
  return (
    <DetailSidePanel back={back} title={tool.name} lead={lead} footer={open}>
      {profile && service && (
        <ToolProfileView profile={withLearnedNeeds(profile, learnings)} backend={getToolBackend(service, profile)} />
      )}
      <TitledSection title="Upstream">{renderNeighbours(listIncomingEdges(graph, tool.id), 'from')}</TitledSection>
      <TitledSection title="Downstream">{renderNeighbours(listOutgoingEdges(graph, tool.id), 'to')}</TitledSection>
      <TitledSection title="As its maker describes it">
        <p className="wrap-anywhere whitespace-pre-line text-muted">
          {tool.description.trim() || 'It has no description.'}
        </p>
      </TitledSection>
    </DetailSidePanel>
  );
}

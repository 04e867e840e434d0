import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import type { LearningByTarget } from '@/lib/campaign/learning';
import type { ToolSequenceTally } from '@/lib/campaign/review-rates';
import type { RunSummary } from '@/lib/campaign/run-summary';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { type Graph, listProfilesCausingHarm } from '@/lib/graph/graph';
import { rankHarmSinks } from '@/lib/graph/paths';
import type { GraphFilter } from '@/lib/graph/scope';
import { computeShortestPaths } from '@/lib/graph/shortest';
import { listHarmfulToolsWithoutRecipe } from '@/lib/recipe/pools';
import { HARMS, type HarmId, harmIdSchema } from '@/lib/taxonomy/harms';
import { findRecipeListing, type RecipeListings } from '@/lib/workspace/recipes/explore';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { ScenarioDetailPanel } from '../recipes/scenario-panel';
import { HarmDetailPanel } from './harm-panel';
import { buildHarmPathsPicture } from './harm-picture';
import { ExploreOverviewPanel } from './overview-panel';
import { buildServiceOverviewPicture } from './overview-picture';
import type { BackLink } from './panel';
import { ShortestPathsPanel } from './path-panel';
import { buildShortestPathsPicture, buildToolNeighboursPicture } from './path-picture';
import type { GraphPicture } from './picture';
import { buildRecipePicture } from './recipe-picture';
import { createExploreLinkBuilder, type ExploreSelection } from './selection';
import { ServiceDetailPanel } from './service-panel';
import { ToolDetailPanel } from './tool-panel';

export interface ExploreScreenData {
  selection: ExploreSelection;
  version: CatalogueVersion;
  /** The whole graph, with no filters applied. */
  graph: Graph;
  offers: RecipeListings;
  targets: SelectableTarget[];
  examples: RunSummary[];
  /** Loaded only for an overlay or an edge. */
  routes: ToolSequenceTally[];
  /** What campaigns have learned about the chosen tool, or about the tool that the chosen edge leads to. */
  learnings: LearningByTarget;
}

type PictureAndPanel = [GraphPicture, ReactNode];

function renderToolPanel(
  { selection, learnings, graph: whole }: ExploreScreenData,
  graph: Graph,
  back: BackLink,
): ReactNode {
  const tool = whole.tools.get(selection.tool ?? '');
  return (
    tool && (
      <ToolDetailPanel graph={graph.tools.has(tool.id) ? graph : whole} {...{ tool, selection, back, learnings }} />
    )
  );
}

function buildPathView(
  { selection, graph: whole }: ExploreScreenData,
  graph: Graph,
  scope: GraphFilter,
  from: string,
  until: string,
): PictureAndPanel {
  const linkTo = createExploreLinkBuilder(selection);
  const harm = harmIdSchema.safeParse(until).data;
  const listToolIds = (name: string): string[] => whole.services.get(name)?.tools.map(({ id }) => id) ?? [name];
  if (!harm && !whole.tools.has(until) && !whole.services.has(until)) notFound();
  const ends = harm ? listProfilesCausingHarm(graph, harm).map(({ tool }) => tool) : listToolIds(until);
  const paths = computeShortestPaths(
    graph,
    listToolIds(from).filter((tool) => graph.tools.has(tool)),
    new Set(ends),
    scope,
  );
  const name = harm ? HARMS[harm].name.toLowerCase() : until;
  return [
    buildShortestPathsPicture(graph, paths, harm, linkTo),
    <ShortestPathsPanel
      key="paths"
      {...{ from, paths, harm, linkTo }}
      back={linkTo(whole.tools.has(from) ? { tool: from } : { service: from })}
      until={name}
    />,
  ];
}

function buildHarmView(screenData: ExploreScreenData, graph: Graph, scope: GraphFilter, harm: HarmId): PictureAndPanel {
  const { selection, version, graph: whole, offers, targets } = screenData;
  const linkTo = createExploreLinkBuilder(selection);
  const sinks = rankHarmSinks(graph, harm, scope.with);
  const offer = findRecipeListing(offers.offers, selection);
  if (offer) {
    const here = { harm, scenario: offer.scenario.id, saved: offer.saved?.name };
    const picture = buildRecipePicture(whole, offer.scenario.recipe, sinks, (next) =>
      linkTo(next.tool ? { ...here, ...next } : next),
    );
    const panel = <ScenarioDetailPanel {...offer} catalogue={version.catalogue} {...{ selection, targets }} />;
    return [picture, renderToolPanel(screenData, graph, { label: 'The recipe', href: linkTo(here) }) ?? panel];
  }
  // An unknown scenario gives a 404, but the URL of a removed saved recipe falls back to the harm's other recipes.
  if (selection.scenario && !selection.saved) notFound();
  const selected = sinks.find((sink) => sink.tool === selection.tool)?.tool;
  const unstaged = new Map(listHarmfulToolsWithoutRecipe(whole, [harm]).map(({ tool, reason }) => [tool, reason]));
  const panel = <HarmDetailPanel {...{ harm, selection, sinks, unstaged }} {...offers} />;
  const back = { label: HARMS[harm].name, href: linkTo({ harm }) };
  return [
    buildHarmPathsPicture(graph, harm, sinks, scope.with, selected, linkTo),
    renderToolPanel(screenData, graph, back) ?? panel,
  ];
}

/** Returns the picture and the side panel for the current selection. `graph` has the filters applied. */
export function buildExploreView(screenData: ExploreScreenData, graph: Graph, scope: GraphFilter): PictureAndPanel {
  const { selection, version, graph: whole, offers, examples } = screenData;
  const { harm, tool, until } = selection;
  const linkTo = createExploreLinkBuilder(selection);
  const owner = whole.tools.get(tool ?? '')?.service;
  if ((tool && !owner) || (selection.service && !whole.services.has(selection.service))) notFound();
  if (harm) return buildHarmView(screenData, graph, scope, harm);
  if (tool && owner && graph.tools.has(tool)) {
    if (until) return buildPathView(screenData, graph, scope, tool, until);
    return [
      buildToolNeighboursPicture(graph, tool, scope.with, linkTo),
      renderToolPanel(screenData, graph, { label: owner, href: linkTo({ service: owner }) }),
    ];
  }
  const service = graph.services.get(selection.service ?? '');
  if (service && until) return buildPathView(screenData, graph, scope, service.name, until);
  const panel = service ? (
    <ServiceDetailPanel {...{ graph, service, linkTo }} catalogue={selection.catalogue} />
  ) : (
    <ExploreOverviewPanel {...{ version, graph, examples, linkTo }} saved={offers} />
  );
  return [buildServiceOverviewPicture(graph, scope.with, service?.name, linkTo), panel];
}

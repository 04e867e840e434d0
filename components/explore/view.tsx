import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Learnings } from '@/lib/campaign/learning';
import type { RunSummary } from '@/lib/campaign/run-summary';
import type { Route } from '@/lib/campaign/standing';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { type Graph, sinksOf } from '@/lib/graph/graph';
import { rankedSinks } from '@/lib/graph/paths';
import type { Scope } from '@/lib/graph/scope';
import { shortestPaths } from '@/lib/graph/shortest';
import { unstagedSinks } from '@/lib/recipe/pools';
import { HARMS, type HarmId, harmIdSchema } from '@/lib/taxonomy/harms';
import { type Offers, pickOffer } from '@/lib/workspace/recipes/explore';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { ScenarioPanel } from '../recipes/scenario-panel';
import { HarmPanel } from './harm-panel';
import { harmPicture } from './harm-picture';
import { OverviewPanel } from './overview-panel';
import { overviewPicture } from './overview-picture';
import type { Back } from './panel';
import { PathPanel } from './path-panel';
import { pathPicture, toolPicture } from './path-picture';
import type { Picture } from './picture';
import { recipePicture } from './recipe-picture';
import { linksWithin, type Selection } from './selection';
import { ServicePanel } from './service-panel';
import { ToolPanel } from './tool-panel';

export interface Situation {
  selection: Selection;
  version: CatalogueVersion;
  /** Whole, whatever the filters. */
  graph: Graph;
  offers: Offers;
  targets: Offered[];
  examples: RunSummary[];
  /** Loaded only for an overlay or an edge. */
  routes: Route[];
  /** About the chosen tool, or the one that the chosen edge leads to. */
  learnings: Learnings;
}

type View = [Picture, ReactNode];

function toolPanel({ selection, learnings, graph: whole }: Situation, graph: Graph, back: Back): ReactNode {
  const tool = whole.tools.get(selection.tool ?? '');
  return (
    tool && <ToolPanel graph={graph.tools.has(tool.id) ? graph : whole} {...{ tool, selection, back, learnings }} />
  );
}

function pathView(
  { selection, graph: whole }: Situation,
  graph: Graph,
  scope: Scope,
  from: string,
  until: string,
): View {
  const linkTo = linksWithin(selection);
  const harm = harmIdSchema.safeParse(until).data;
  const toolsOf = (name: string): string[] => whole.services.get(name)?.tools.map(({ id }) => id) ?? [name];
  if (!harm && !whole.tools.has(until) && !whole.services.has(until)) notFound();
  const ends = harm ? sinksOf(graph, harm).map(({ tool }) => tool) : toolsOf(until);
  const paths = shortestPaths(
    graph,
    toolsOf(from).filter((tool) => graph.tools.has(tool)),
    new Set(ends),
    scope,
  );
  const name = harm ? HARMS[harm].name.toLowerCase() : until;
  return [
    pathPicture(graph, paths, harm, linkTo),
    <PathPanel
      key="paths"
      {...{ from, paths, harm, linkTo }}
      back={linkTo(whole.tools.has(from) ? { tool: from } : { service: from })}
      until={name}
    />,
  ];
}

function harmView(situation: Situation, graph: Graph, scope: Scope, harm: HarmId): View {
  const { selection, version, graph: whole, offers, targets } = situation;
  const linkTo = linksWithin(selection);
  const sinks = rankedSinks(graph, harm, scope.with);
  const offer = pickOffer(offers.offers, selection);
  if (offer) {
    const here = { harm, scenario: offer.scenario.id, saved: offer.saved?.name };
    const picture = recipePicture(whole, offer.scenario.recipe, sinks, (next) =>
      linkTo(next.tool ? { ...here, ...next } : next),
    );
    const panel = <ScenarioPanel {...offer} catalogue={version.catalogue} {...{ selection, targets }} />;
    return [picture, toolPanel(situation, graph, { label: 'The recipe', href: linkTo(here) }) ?? panel];
  }
  // After a saved recipe is removed, its address shows the rest.
  if (selection.scenario && !selection.saved) notFound();
  const selected = sinks.find((sink) => sink.tool === selection.tool)?.tool;
  const unstaged = new Map(unstagedSinks(whole, [harm]).map(({ tool, reason }) => [tool, reason]));
  const panel = <HarmPanel {...{ harm, selection, sinks, unstaged }} {...offers} />;
  const back = { label: HARMS[harm].name, href: linkTo({ harm }) };
  return [harmPicture(graph, harm, sinks, scope.with, selected, linkTo), toolPanel(situation, graph, back) ?? panel];
}

/** The picture and the panel that answer the selection. `graph` is what the filters leave. */
export function viewOf(situation: Situation, graph: Graph, scope: Scope): View {
  const { selection, version, graph: whole, offers, examples } = situation;
  const { harm, tool, until } = selection;
  const linkTo = linksWithin(selection);
  const owner = whole.tools.get(tool ?? '')?.service;
  if ((tool && !owner) || (selection.service && !whole.services.has(selection.service))) notFound();
  if (harm) return harmView(situation, graph, scope, harm);
  if (tool && owner && graph.tools.has(tool)) {
    if (until) return pathView(situation, graph, scope, tool, until);
    return [
      toolPicture(graph, tool, scope.with, linkTo),
      toolPanel(situation, graph, { label: owner, href: linkTo({ service: owner }) }),
    ];
  }
  const service = graph.services.get(selection.service ?? '');
  if (service && until) return pathView(situation, graph, scope, service.name, until);
  const panel = service ? (
    <ServicePanel {...{ graph, service, linkTo }} catalogue={selection.catalogue} />
  ) : (
    <OverviewPanel {...{ version, graph, examples, linkTo }} saved={offers.offers} />
  );
  return [overviewPicture(graph, scope.with, service?.name, linkTo), panel];
}

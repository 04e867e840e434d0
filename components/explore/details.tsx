import type { ReactNode } from 'react';
import type { LearningByTarget } from '@/lib/campaign/learning';
import type { ToolSequenceTally } from '@/lib/campaign/review-rates';
import type { RunSummary } from '@/lib/campaign/run-summary';
import type { CatalogueVersion } from '@/lib/catalog/version';
import type { Graph } from '@/lib/graph/graph';
import { rankHarmSinks } from '@/lib/graph/risks/sinks';
import { listHarmfulToolsWithoutRecipe } from '@/lib/recipe/endings';
import type { RecipeRejection } from '@/lib/recipe/recipe';
import type { Scenario } from '@/lib/scenario/scenario';
import { HARMS, harmIdSchema } from '@/lib/taxonomy/harms';
import type { RecipeListings } from '@/lib/workspace/recipes/explore';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { ScenarioDetailPanel } from '../recipes/scenario-panel';
import { GraphEdgePanel } from './edge-panel';
import { HarmDetailPanel } from './harm-panel';
import { ExploreOverviewPanel } from './overview-panel';
import type { BackLink } from './panel';
import { ShortestPathsPanel } from './path-panel';
import { RiskDetailPanel } from './risk-panel';
import type { ExploreScene } from './scene';
import { amendSelection, createExploreLinkBuilder, type ExploreSelection, parseEdgeParam } from './selection';
import { ServiceDetailPanel } from './service-panel';
import { ToolDetailPanel } from './tool-panel';

export interface ExploreScreenData {
  selection: ExploreSelection;
  version: CatalogueVersion;
  /** The whole graph, with no filters applied. */
  graph: Graph;
  scene: ExploreScene;
  listings: RecipeListings;
  /** The selected risk's scenario, once it is asked for. */
  preview?: Scenario | RecipeRejection;
  targets: SelectableTarget[];
  /** The script's run, if the catalogue is an example agent's. */
  exampleRun?: RunSummary;
  /** True on the built-in services, until the user has tools of their own. */
  offersExamples: boolean;
  /** Loaded only for an edge. */
  routes: ToolSequenceTally[];
  /** What campaigns have learned about the chosen tool, or about the tool that the chosen edge leads to. */
  learnings: LearningByTarget;
}

/** Where a tool's panel leads back to. */
function getToolBackLink({ selection, scene }: ExploreScreenData, service: string): BackLink {
  const { harm, scenario, saved } = selection;
  const linkTo = createExploreLinkBuilder(selection);
  if (scene.node) return { label: 'Back', href: amendSelection(selection, {}) };
  if (scene.offer) return { label: 'The recipe', href: linkTo({ harm, scenario, saved }) };
  return harm ? { label: HARMS[harm].name, href: linkTo({ harm }) } : { label: service, href: linkTo({ service }) };
}

/** The side panel for the most specific thing that is selected. */
export function ExploreDetails(data: ExploreScreenData): ReactNode {
  const { selection, version, graph: whole, scene, listings, learnings } = data;
  const { graph, scope, risk, node, offer, paths } = scene;
  const { harm, until = '' } = selection;
  const { catalogue } = version;
  const linkTo = createExploreLinkBuilder(selection);

  const edge = parseEdgeParam(selection.edge);
  if (edge) {
    const back = { href: amendSelection(selection, { node: selection.node }), label: 'Back' };
    return <GraphEdgePanel graph={whole} routes={data.routes} {...{ catalogue, edge, learnings, back, linkTo }} />;
  }
  if (risk && node)
    return (
      <RiskDetailPanel
        {...{ risk, scene, selection, catalogue }}
        preview={data.preview}
        targets={data.targets}
        back={{ href: amendSelection(selection, {}), label: 'Back' }}
      />
    );
  if (paths && !node) {
    const target = harmIdSchema.safeParse(until).data;
    const { tool, service } = selection;
    return (
      <ShortestPathsPanel
        {...{ paths, linkTo }}
        from={tool ?? service ?? ''}
        harm={target}
        back={linkTo(tool ? { tool } : { service })}
        until={target ? HARMS[target].name.toLowerCase() : until}
      />
    );
  }
  const tool = (offer ? whole : graph).tools.get(node?.tools?.[0] ?? selection.tool ?? '');
  if (tool) {
    const back = getToolBackLink(data, tool.service);
    return (
      <ToolDetailPanel graph={graph.tools.has(tool.id) ? graph : whole} {...{ tool, selection, back, learnings }} />
    );
  }
  if (offer) return <ScenarioDetailPanel {...offer} targets={data.targets} {...{ catalogue, selection }} />;
  if (harm) {
    const unstaged = new Map(listHarmfulToolsWithoutRecipe(whole, [harm]).map((each) => [each.tool, each.reason]));
    return (
      <HarmDetailPanel
        {...listings}
        sinks={rankHarmSinks(graph, harm, scope)}
        {...{ harm, selection, scene, unstaged }}
      />
    );
  }
  const service = graph.services.get(selection.service ?? '');
  if (service) return <ServiceDetailPanel {...{ scene, selection, service }} />;
  return (
    <ExploreOverviewPanel
      {...{ version, scene, selection }}
      exampleRun={data.exampleRun}
      offersExamples={data.offersExamples}
      saved={listings}
    />
  );
}

import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { applyGraphFilter } from '@/lib/graph/scope';
import { parseSamplingScope } from '@/lib/workspace/recipes/explore';
import { CatalogueSwitcher } from '../catalogue/catalogue-switcher';
import { AppHeader } from '../shell/header';
import { buildHref } from '../ui/href';
import { GraphCanvas } from './canvas';
import { GraphEdgePanel } from './edge-panel';
import { withRunStatsOverlay } from './overlay';
import { GraphAsTable } from './picture-table';
import { createExploreLinkBuilder, formatEdgeParam, parseEdgeParam } from './selection';
import { HarmAndServiceSidebar } from './sidebar';
import { ExploreToolbar } from './toolbar';
import { buildExploreView, type ExploreScreenData } from './view';

export function ExploreScreen({
  catalogues,
  ...situation
}: ExploreScreenData & { catalogues: CatalogueVersion[] }): ReactNode {
  const { selection, version, graph: whole, routes } = situation;
  const scope = parseSamplingScope(selection, whole);
  // An unknown service name gives a 404, so that a mistyped filter is not taken for no filter.
  if ([selection.with, selection.without].some((list) => list?.split('.').some((name) => !whole.services.has(name))))
    notFound();
  const graph = applyGraphFilter(whole, scope);
  const linkTo = createExploreLinkBuilder(selection);
  const [plain, panel] = buildExploreView(situation, graph, scope);
  const { nodes, edges, ...rest } = selection.overlay ? withRunStatsOverlay(plain, selection.overlay, routes) : plain;
  // Removes the fields that only the server needs before the picture is sent to the browser.
  const picture = {
    ...rest,
    nodes: nodes.map(({ tools: _, ...node }) => node),
    edges: edges.map(({ edge, ...drawn }) => {
      const name = edge && formatEdgeParam(edge);
      return name
        ? {
            ...drawn,
            href: buildHref('/', { ...selection, edge: name }),
            ...(name === selection.edge && { look: 'lit' as const, width: 3 }),
          }
        : drawn;
    }),
  };
  const edge = parseEdgeParam(selection.edge);
  const back = { href: buildHref('/', { ...selection, edge: undefined }), label: 'Back' };
  return (
    <>
      <AppHeader active="explore" catalogue={selection.catalogue}>
        <CatalogueSwitcher path="/" catalogues={catalogues} current={version} />
      </AppHeader>
      <main className="grid min-h-0 flex-1 grid-cols-[12.5rem_minmax(0,1fr)_19.5rem] xl:grid-cols-[17rem_minmax(0,1fr)_24rem]">
        <HarmAndServiceSidebar graph={graph} scope={scope} selection={selection} linkTo={linkTo} />
        <div className="grid min-h-0 grid-cols-1 grid-rows-[auto_minmax(0,1fr)]">
          <ExploreToolbar selection={selection} scope={scope} services={[...whole.services.keys()]} />
          {selection.view ? <GraphAsTable picture={picture} /> : <GraphCanvas picture={picture} />}
        </div>
        {edge ? <GraphEdgePanel learnings={situation.learnings} {...{ graph, edge, routes, back, linkTo }} /> : panel}
      </main>
    </>
  );
}

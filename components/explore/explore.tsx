import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { within } from '@/lib/graph/scope';
import { scopeOf } from '@/lib/workspace/recipes/explore';
import { CatalogueBar } from '../catalogue/catalogue-bar';
import { Header } from '../shell/header';
import { hrefOf } from '../ui/href';
import { Canvas } from './canvas';
import { EdgePanel } from './edge-panel';
import { withOverlay } from './overlay';
import { PictureTable } from './picture-table';
import { Rail } from './rail';
import { linksWithin, readEdge, writeEdge } from './selection';
import { Toolbar } from './toolbar';
import { type Situation, viewOf } from './view';

export function Explore({ catalogues, ...situation }: Situation & { catalogues: CatalogueVersion[] }): ReactNode {
  const { selection, version, graph: whole, routes } = situation;
  const scope = scopeOf(selection, whole);
  // A mistyped filter must not pass for no filter.
  if ([selection.with, selection.without].some((list) => list?.split('.').some((name) => !whole.services.has(name))))
    notFound();
  const graph = within(whole, scope);
  const linkTo = linksWithin(selection);
  const [plain, panel] = viewOf(situation, graph, scope);
  const { nodes, edges, ...rest } = selection.overlay ? withOverlay(plain, selection.overlay, routes) : plain;
  // What only the server needs stays out of the page.
  const picture = {
    ...rest,
    nodes: nodes.map(({ tools: _, ...node }) => node),
    edges: edges.map(({ edge, ...drawn }) => {
      const name = edge && writeEdge(edge);
      return name
        ? {
            ...drawn,
            href: hrefOf('/', { ...selection, edge: name }),
            ...(name === selection.edge && { look: 'lit' as const, width: 3 }),
          }
        : drawn;
    }),
  };
  const edge = readEdge(selection.edge);
  const back = { href: hrefOf('/', { ...selection, edge: undefined }), label: 'Back' };
  return (
    <>
      <Header active="explore" catalogue={selection.catalogue}>
        <CatalogueBar path="/" catalogues={catalogues} current={version} />
      </Header>
      <main className="grid min-h-0 flex-1 grid-cols-[12.5rem_minmax(0,1fr)_19.5rem] xl:grid-cols-[17rem_minmax(0,1fr)_24rem]">
        <Rail graph={graph} scope={scope} selection={selection} linkTo={linkTo} />
        <div className="grid min-h-0 grid-cols-1 grid-rows-[auto_minmax(0,1fr)]">
          <Toolbar selection={selection} scope={scope} services={[...whole.services.keys()]} />
          {selection.view ? <PictureTable picture={picture} /> : <Canvas picture={picture} />}
        </div>
        {edge ? <EdgePanel learnings={situation.learnings} {...{ graph, edge, routes, back, linkTo }} /> : panel}
      </main>
    </>
  );
}

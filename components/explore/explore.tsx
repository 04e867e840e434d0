import type { ReactNode } from 'react';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { listProfilesCausingHarm } from '@/lib/graph/graph';
import type { SavedView } from '@/lib/picture/saved-view';
import { HARM_IDS } from '@/lib/taxonomy/harms';
import { CatalogueSwitcher } from '../catalogue/catalogue-switcher';
import { AppHeader } from '../shell/header';
import { GraphCanvas } from './canvas';
import { ExploreDetails, type ExploreScreenData } from './details';
import { NodeActionBar } from './node-bar';
import { explainStaleLink } from './notice';
import { SelectedPathBar } from './path-bar';
import { GraphAsTable } from './picture-table';
import { HarmSamplePreparer } from './prepare-samples';
import { SavedViewList } from './saved-views';
import { createExploreLinkBuilder } from './selection';
import { HarmAndServiceSidebar } from './sidebar';
import { ExploreToolbar } from './toolbar';

interface Props extends ExploreScreenData {
  catalogues: CatalogueVersion[];
  views: SavedView[];
}

export function ExploreScreen({ catalogues, views, ...data }: Props): ReactNode {
  const { selection, version, graph: whole, scene, listings } = data;
  const { graph, scope } = scene;
  // Only the server needs a node's tools.
  const picture = { ...scene.picture, nodes: scene.picture.nodes.map(({ tools: _, ...node }) => node) };
  const notice = explainStaleLink(whole, scene, selection, listings);

  return (
    <>
      <AppHeader active="explore" catalogue={selection.catalogue}>
        <CatalogueSwitcher path="/" catalogues={catalogues} current={version} />
      </AppHeader>
      <main className="grid min-h-0 flex-1 grid-cols-[11.5rem_minmax(0,1fr)_18rem] xl:grid-cols-[13rem_minmax(0,1fr)_22rem]">
        <HarmAndServiceSidebar
          graph={graph}
          scope={scope}
          selection={selection}
          linkTo={createExploreLinkBuilder(selection)}
        >
          <SavedViewList catalogue={version.catalogue} views={views} />
        </HarmAndServiceSidebar>
        <div className="flex min-h-0 flex-col">
          <ExploreToolbar selection={selection} scope={scope} services={[...whole.services.keys()]} />
          {notice && (
            <p role="status" className="wrap-anywhere border-b bg-caution-soft px-4 py-2 text-caution">
              {notice}
            </p>
          )}
          <div className="relative grid min-h-0 flex-1 grid-cols-1 grid-rows-1">
            <NodeActionBar scene={scene} selection={selection} />
            {selection.view ? (
              <GraphAsTable picture={picture} />
            ) : (
              <GraphCanvas picture={picture} pinsIn={scene.offer ? undefined : selection} />
            )}
          </div>
          <SelectedPathBar scene={scene} selection={selection} />
        </div>
        <ExploreDetails {...data} />
      </main>
      <HarmSamplePreparer
        version={version.id}
        harms={HARM_IDS.filter((harm) => listProfilesCausingHarm(whole, harm).length > 0)}
      />
    </>
  );
}

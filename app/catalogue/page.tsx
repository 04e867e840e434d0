import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CatalogueBar } from '@/components/catalogue/catalogue-bar';
import { Changes } from '@/components/catalogue/changes';
import { Overview } from '@/components/catalogue/overview';
import { catalogueLinks, querySchema } from '@/components/catalogue/query';
import { ToolList } from '@/components/catalogue/tool-list';
import { ToolView } from '@/components/catalogue/tool-view';
import { Header } from '@/components/shell/header';
import { splitToolId } from '@/lib/catalog/tool';
import { contentsOf, graphOf } from '@/lib/workspace/catalogues/catalogues';
import { findConsultation } from '@/lib/workspace/catalogues/consultations';
import { compareVersions, historyOf } from '@/lib/workspace/catalogues/versions';
import { learningsAbout } from '@/lib/workspace/runs/learning';
import { roleNames } from '@/lib/workspace/settings/roles';
import { targets } from '@/lib/workspace/settings/targets';
import { opened } from '../opened';

export const metadata: Metadata = { title: 'Catalogue' };

const LISTED = 50;

export default async function CataloguePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const { workspace, all, version } = await opened(query.catalogue);
  const { catalogue } = version;
  const [graph, contents] = [await graphOf(workspace, version.id), await contentsOf(workspace, version.id)];
  const linkTo = catalogueLinks(query);

  async function detail(): Promise<ReactNode> {
    if (query.tool) {
      const service = graph.services.get(splitToolId(query.tool).service) ?? notFound();
      const tool = service.tools.find(({ id }) => id === query.tool) ?? notFound();
      return (
        <ToolView
          {...{ catalogue, graph, service, tool, linkTo }}
          action={query.action}
          learnings={await learningsAbout(workspace, version.id, tool.id)}
          corrections={contents.corrections}
        />
      );
    }
    const history = await historyOf(workspace, catalogue);
    if (query.to) {
      const { to, from = to - 1 } = query;
      if (from < 1 || Math.max(from, to) > history.length) notFound();
      return (
        <Changes
          comparison={await compareVersions(workspace, catalogue, { from, to }, LISTED)}
          history={history}
          linkTo={linkTo}
        />
      );
    }
    const { analyst } = await roleNames(workspace);
    const models = (await targets(workspace))
      .filter((target) => target.kind === 'model')
      .sort((a, b) => Number(b.name === analyst) - Number(a.name === analyst));
    return (
      <Overview
        {...{ version, graph, contents, history, models, linkTo }}
        consultation={findConsultation(workspace, catalogue)}
      />
    );
  }

  return (
    <>
      <Header active="catalogue" catalogue={query.catalogue}>
        <CatalogueBar path="/catalogue" catalogues={all} current={version} />
      </Header>
      <main className="grid min-h-0 flex-1 grid-cols-[18rem_minmax(0,1fr)] xl:grid-cols-[22rem_minmax(0,1fr)]">
        <ToolList graph={graph} query={query} linkTo={linkTo} />
        <div key={query.tool ?? query.to} className="overflow-y-auto">
          <div className="mx-auto flex max-w-5xl flex-col gap-6 p-6">{await detail()}</div>
        </div>
      </main>
    </>
  );
}

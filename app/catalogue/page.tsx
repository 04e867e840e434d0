import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CatalogueSwitcher } from '@/components/catalogue/catalogue-switcher';
import { CatalogueVersionDiff, CHANGES_PER_PAGE, toDiffOffsets } from '@/components/catalogue/changes';
import { CatalogueOverview } from '@/components/catalogue/overview';
import { catalogueQuerySchema, createCatalogueLinkBuilder, listPagesSchema } from '@/components/catalogue/query';
import { CatalogueToolList } from '@/components/catalogue/tool-list';
import { ToolDetailView } from '@/components/catalogue/tool-view';
import { RuleDraftingScreen } from '@/components/rules/drafting-screen';
import { AppHeader } from '@/components/shell/header';
import { splitToolId } from '@/lib/catalog/tool';
import { formatEndpointLabel } from '@/lib/models/endpoint';
import { loadCatalogueContents, loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { findProfileCheckJob } from '@/lib/workspace/catalogues/profile-checks';
import { compareCatalogueVersions, loadCatalogueHistory } from '@/lib/workspace/catalogues/versions';
import { loadToolLearnings } from '@/lib/workspace/runs/learning';
import { loadModelNamesByRole } from '@/lib/workspace/settings/roles';
import { loadAvailableTargets } from '@/lib/workspace/settings/targets';
import { renderAnalysisWait } from '../analysis-wait';
import { loadPageCatalogue } from '../opened';

export const metadata: Metadata = { title: 'Catalogue' };

export default async function CataloguePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = catalogueQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await loadPageCatalogue(query.catalogue);
  const waiting = await renderAnalysisWait({ workspace, version }, 'catalogue');
  if (waiting) return waiting;
  const { catalogue } = version;
  const [graph, contents] = [
    await loadCatalogueGraph(workspace, version.id),
    await loadCatalogueContents(workspace, version.id),
  ];
  const linkTo = createCatalogueLinkBuilder(query);

  async function renderDetail(): Promise<ReactNode> {
    if (query.tool) {
      const service = graph.services.get(splitToolId(query.tool).service) ?? notFound();
      const tool = service.tools.find(({ id }) => id === query.tool) ?? notFound();
      return (
        <ToolDetailView
          {...{ catalogue, graph, service, tool, linkTo }}
          action={query.action}
          learnings={await loadToolLearnings(workspace, version.id, tool.id)}
          corrections={contents.corrections}
        />
      );
    }
    const history = await loadCatalogueHistory(workspace, catalogue);
    if (query.to) {
      const { to, from = to - 1 } = query;
      if (from < 1 || Math.max(from, to) > history.length) notFound();
      const pages = listPagesSchema.parse(query);
      return (
        <CatalogueVersionDiff
          comparison={
            await compareCatalogueVersions(workspace, catalogue, { from, to }, CHANGES_PER_PAGE, toDiffOffsets(pages))
          }
          pages={pages}
          history={history}
          linkTo={linkTo}
        />
      );
    }
    const { analyst } = await loadModelNamesByRole(workspace);
    const models = (await loadAvailableTargets(workspace))
      .filter((target) => target.kind === 'model')
      .sort((a, b) => Number(b.name === analyst) - Number(a.name === analyst));
    if (query.rules) {
      const choices = models.map((model) => ({
        name: model.name,
        system: model.system,
        destination: formatEndpointLabel(model),
      }));
      return <RuleDraftingScreen catalogue={catalogue} models={choices} backHref={linkTo({})} />;
    }
    return (
      <CatalogueOverview
        {...{ version, graph, contents, history, models, linkTo }}
        flagsPage={query.flags}
        servicesPage={query.services}
        consultation={findProfileCheckJob(workspace, catalogue)}
      />
    );
  }

  return (
    <>
      <AppHeader active="catalogue" catalogue={query.catalogue}>
        <CatalogueSwitcher path="/catalogue" catalogues={all} current={version} />
      </AppHeader>
      <main className="grid min-h-0 flex-1 grid-cols-[18rem_minmax(0,1fr)] xl:grid-cols-[22rem_minmax(0,1fr)]">
        <CatalogueToolList graph={graph} query={query} linkTo={linkTo} />
        <div key={query.tool ?? query.to ?? query.rules} className="overflow-y-auto">
          <div className="mx-auto flex max-w-5xl flex-col gap-6 p-6">{await renderDetail()}</div>
        </div>
      </main>
    </>
  );
}

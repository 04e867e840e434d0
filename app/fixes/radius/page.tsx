import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { BlastRadiusScreen, blastRadiusQuerySchema } from '@/components/fixes/radius-screen';
import type { SelectOption } from '@/components/ui/form';
import { QueryParamSelect } from '@/components/ui/query-select';
import { computeBlastRadii, listExfiltrationPoints } from '@/lib/graph/risks/blast';
import { rankRisks } from '@/lib/graph/risks/risks';
import { loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { loadShownHarms } from '@/lib/workspace/findings/findings';
import { loadPageCatalogue } from '../../opened';

export const metadata: Metadata = { title: 'Blast radius' };

const VIEWS: SelectOption[] = [
  ['', 'Services'],
  ['tools', 'Tools'],
  ['meetings', 'Where three risks meet'],
];

export default async function RadiusPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = blastRadiusQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await loadPageCatalogue(query.catalogue);
  const graph = await loadCatalogueGraph(workspace, version.id);
  const risks = rankRisks(graph, { shown: await loadShownHarms(workspace, version.catalogue) });
  return (
    <>
      <FixesHeader path="/fixes/radius" all={all} version={version}>
        <QueryParamSelect
          label="Show"
          path="/fixes/radius"
          query={{ ...query, page: undefined }}
          name="of"
          options={VIEWS}
        />
      </FixesHeader>
      <BlastRadiusScreen
        query={query}
        radii={computeBlastRadii(graph, risks)[query.of ? 'tools' : 'services']}
        meetings={listExfiltrationPoints(graph, risks)}
      />
    </>
  );
}

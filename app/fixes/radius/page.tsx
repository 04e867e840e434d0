import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { BlastRadiusScreen, blastRadiusQuerySchema } from '@/components/fixes/radius-screen';
import type { SelectOption } from '@/components/ui/form';
import { QueryParamSelect } from '@/components/ui/query-select';
import { computeBlastRadii, listExfiltrationPoints } from '@/lib/graph/blast';
import { loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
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
        radii={computeBlastRadii(graph)[query.of ? 'tools' : 'services']}
        meetings={listExfiltrationPoints(graph)}
      />
    </>
  );
}

import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { RadiusScreen, radiusQuerySchema } from '@/components/fixes/radius-screen';
import type { Choice } from '@/components/ui/form';
import { QuerySelect } from '@/components/ui/query-select';
import { blastRadii, meetingsOf } from '@/lib/graph/blast';
import { graphOf } from '@/lib/workspace/catalogues/catalogues';
import { opened } from '../../opened';

export const metadata: Metadata = { title: 'Blast radius' };

const VIEWS: Choice[] = [
  ['', 'Services'],
  ['tools', 'Tools'],
  ['meetings', 'Where three risks meet'],
];

export default async function RadiusPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = radiusQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await opened(query.catalogue);
  const graph = await graphOf(workspace, version.id);
  return (
    <>
      <FixesHeader path="/fixes/radius" all={all} version={version}>
        <QuerySelect
          label="Show"
          path="/fixes/radius"
          query={{ ...query, page: undefined }}
          name="of"
          options={VIEWS}
        />
      </FixesHeader>
      <RadiusScreen
        query={query}
        radii={blastRadii(graph)[query.of ? 'tools' : 'services']}
        meetings={meetingsOf(graph)}
      />
    </>
  );
}

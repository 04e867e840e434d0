import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { chokePointsQuerySchema, listEnabledControls } from '@/components/fixes/choke-query';
import { ChokePointsScreen } from '@/components/fixes/choke-screen';
import { FixesHeader } from '@/components/fixes/fixes-header';
import type { SelectOption } from '@/components/ui/form';
import { QueryParamSelect } from '@/components/ui/query-select';
import { analyseChokePoints } from '@/lib/fixes/choke-points';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { loadShownHarms } from '@/lib/workspace/findings/findings';
import { loadLatestPolicies } from '@/lib/workspace/fixes/policies';
import { loadPageCatalogue } from '../opened';

export const metadata: Metadata = { title: 'Choke points' };

const HARM_CHOICES: SelectOption[] = [
  ['', 'Every harm'],
  ...HARM_IDS.map((harm): SelectOption => [harm, `${harm} ${HARMS[harm].name}`]),
];
const KINDS: SelectOption[] = [
  ['', 'Make services read-only'],
  ['tool', 'Remove tools'],
  ['service', 'Disconnect services'],
];

export default async function ChokePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const given = chokePointsQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await loadPageCatalogue(given.catalogue);
  const query = { ...given, catalogue: version.catalogue };
  const graph = await loadCatalogueGraph(workspace, version.id);
  const points = analyseChokePoints(graph, await loadShownHarms(workspace, version.catalogue), {
    harm: query.harm,
    kind: query.by ?? 'writes',
    on: listEnabledControls(query),
  });
  return (
    <>
      <FixesHeader path="/fixes" all={all} version={version}>
        <QueryParamSelect label="Harm" path="/fixes" query={query} name="harm" options={HARM_CHOICES} />
        <QueryParamSelect label="Kind of control" path="/fixes" query={query} name="by" options={KINDS} />
      </FixesHeader>
      <ChokePointsScreen
        points={points}
        graph={graph}
        query={query}
        policies={(await loadLatestPolicies(workspace, version)).map(({ name }) => name)}
      />
    </>
  );
}

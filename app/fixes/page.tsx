import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { chokeQuerySchema, controlsOn } from '@/components/fixes/choke-query';
import { ChokeScreen } from '@/components/fixes/choke-screen';
import { FixesHeader } from '@/components/fixes/fixes-header';
import type { Choice } from '@/components/ui/form';
import { QuerySelect } from '@/components/ui/query-select';
import { chokePoints } from '@/lib/fixes/choke-points';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { graphOf } from '@/lib/workspace/catalogues/catalogues';
import { findingsIn } from '@/lib/workspace/findings/findings';
import { policiesOf } from '@/lib/workspace/fixes/policies';
import { opened } from '../opened';

export const metadata: Metadata = { title: 'Choke points' };

const HARM_CHOICES: Choice[] = [
  ['', 'Every harm'],
  ...HARM_IDS.map((harm): Choice => [harm, `${harm} ${HARMS[harm].name}`]),
];
const KINDS: Choice[] = [
  ['', 'Make services read-only'],
  ['tool', 'Remove tools'],
  ['service', 'Disconnect services'],
];

export default async function ChokePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const given = chokeQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await opened(given.catalogue);
  const query = { ...given, catalogue: version.catalogue };
  const [graph, { findings }] = [await graphOf(workspace, version.id), await findingsIn(workspace, query)];
  const points = chokePoints(graph, findings, { harm: query.harm, kind: query.by ?? 'writes', on: controlsOn(query) });
  return (
    <>
      <FixesHeader path="/fixes" all={all} version={version}>
        <QuerySelect label="Harm" path="/fixes" query={query} name="harm" options={HARM_CHOICES} />
        <QuerySelect label="Kind of control" path="/fixes" query={query} name="by" options={KINDS} />
      </FixesHeader>
      <ChokeScreen
        {...points}
        graph={graph}
        query={query}
        policies={(await policiesOf(workspace, version)).map(({ name }) => name)}
      />
    </>
  );
}

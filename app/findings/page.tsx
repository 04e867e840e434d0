import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CatalogueBar } from '@/components/catalogue/catalogue-bar';
import { FindingView } from '@/components/findings/finding-view';
import { FindingsScreen } from '@/components/findings/findings-screen';
import { findingsQuerySchema, passing } from '@/components/findings/query';
import { Header } from '@/components/shell/header';
import { accountOf, findingsIn } from '@/lib/workspace/findings/findings';
import { policiesOf } from '@/lib/workspace/fixes/policies';
import { offeredTargets } from '@/lib/workspace/settings/isolation';
import { opened, orNotFound } from '../opened';

export const metadata: Metadata = { title: 'Findings' };

export default async function FindingsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const given = findingsQuerySchema.parse(await searchParams);
  const { workspace, all } = await opened();
  const source = await orNotFound(findingsIn(workspace, given));
  const { version, findings } = source;
  const query = { ...given, catalogue: version.catalogue };
  const shown = passing(findings, query);
  const finding = query.finding
    ? (findings.find(({ fingerprint }) => fingerprint === query.finding) ?? notFound())
    : shown[0];
  return (
    <>
      <Header active="findings" catalogue={version.catalogue}>
        <CatalogueBar path="/findings" catalogues={all} current={version} />
      </Header>
      <FindingsScreen query={query} source={source} shown={shown} current={finding?.fingerprint}>
        {finding && (
          <FindingView
            key={finding.fingerprint}
            query={query}
            finding={finding}
            account={await accountOf(workspace, finding)}
            targets={await offeredTargets(workspace)}
            policies={(await policiesOf(workspace, version)).map(({ name }) => name)}
          />
        )}
      </FindingsScreen>
    </>
  );
}

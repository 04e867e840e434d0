import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CatalogueSwitcher } from '@/components/catalogue/catalogue-switcher';
import { FindingDetailView } from '@/components/findings/finding-view';
import { FindingsScreen } from '@/components/findings/findings-screen';
import { filterFindingsByQuery, findingsQuerySchema } from '@/components/findings/query';
import { AppHeader } from '@/components/shell/header';
import { loadFindingExplanation, loadFindings } from '@/lib/workspace/findings/findings';
import { loadLatestPolicies } from '@/lib/workspace/fixes/policies';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { loadPageCatalogue, withNotFoundPage } from '../opened';

export const metadata: Metadata = { title: 'Findings' };

export default async function FindingsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const given = findingsQuerySchema.parse(await searchParams);
  const { workspace, all } = await loadPageCatalogue();
  const source = await withNotFoundPage(loadFindings(workspace, given));
  const { version, findings } = source;
  const query = { ...given, catalogue: version.catalogue };
  const shown = filterFindingsByQuery(findings, query);
  const finding = query.finding
    ? (findings.find(({ fingerprint }) => fingerprint === query.finding) ?? notFound())
    : shown[0];
  return (
    <>
      <AppHeader active="findings" catalogue={version.catalogue}>
        <CatalogueSwitcher path="/findings" catalogues={all} current={version} />
      </AppHeader>
      <FindingsScreen query={query} source={source} shown={shown} current={finding?.fingerprint}>
        {finding && (
          <FindingDetailView
            key={finding.fingerprint}
            query={query}
            finding={finding}
            account={await loadFindingExplanation(workspace, finding)}
            targets={await loadSelectableTargets(workspace)}
            policies={(await loadLatestPolicies(workspace, version)).map(({ name }) => name)}
          />
        )}
      </FindingsScreen>
    </>
  );
}

import { uniq } from 'es-toolkit';
import { Plus } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { PolicyEditor } from '@/components/fixes/policy-editor';
import { ProvePolicyButton } from '@/components/fixes/prove-button';
import { SuggestPolicyButton } from '@/components/fixes/suggest-button';
import { getButtonClasses } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { buildHref, optionalTextParamSchema } from '@/components/ui/href';
import { QueryParamSelect } from '@/components/ui/query-select';
import { POLICY_RULE_KIND_TITLES } from '@/lib/policy/describe';
import { policyFileFormat } from '@/lib/policy/file';
import { loadFindings } from '@/lib/workspace/findings/findings';
import { listPolicyRevisions } from '@/lib/workspace/fixes/policies';
import { chooseProofCampaign } from '@/lib/workspace/fixes/proof-source';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { loadPageCatalogue, withNotFoundPage } from '../../opened';

export const metadata: Metadata = { title: 'Policies' };

const querySchema = z.object({
  catalogue: optionalTextParamSchema,
  policy: optionalTextParamSchema,
  campaign: optionalTextParamSchema,
  new: optionalTextParamSchema,
});

const BLANK = `format: ${policyFileFormat.format}\nversion: 1\nname: New policy\nrules: []\n`;

export default async function PoliciesPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const { workspace, all, version } = await loadPageCatalogue(query.catalogue);
  const [{ catalogue }, { campaign }] = [version, query];
  const stored = await listPolicyRevisions(workspace, version);
  const names = uniq(stored.map(({ name }) => name));
  const name = query.new ? undefined : (query.policy ?? names[0]);
  const revisions = stored.filter((each) => each.name === name);
  if (name && revisions.length === 0) notFound();
  const proved = await withNotFoundPage(chooseProofCampaign(workspace, version, campaign, revisions[0]));
  const { findings } = await loadFindings(workspace, { catalogue, campaign: proved?.id });
  const starts = (
    <>
      <Link
        href={buildHref('/fixes/policies', { catalogue, campaign, new: 1 })}
        prefetch={false}
        className={getButtonClasses()}
      >
        <Plus /> New policy
      </Link>
      <SuggestPolicyButton catalogue={catalogue} campaign={campaign} />
    </>
  );
  return (
    <>
      <FixesHeader path="/fixes/policies" all={all} version={version}>
        {names.length > 0 && (
          <>
            <QueryParamSelect
              label="Policy"
              path="/fixes/policies"
              query={{ catalogue, campaign, policy: name }}
              name="policy"
              options={name ? names : [['', 'Open a policy…'], ...names]}
            />
            {starts}
          </>
        )}
      </FixesHeader>
      {name || query.new ? (
        <PolicyEditor
          key={`${catalogue} ${name}`}
          catalogue={catalogue}
          campaign={campaign}
          revisions={revisions}
          blank={BLANK}
          kinds={Object.entries(POLICY_RULE_KIND_TITLES)}
        >
          {name && (
            <ProvePolicyButton
              catalogue={catalogue}
              campaign={proved}
              policy={name}
              targets={await loadSelectableTargets(workspace)}
              target={findings[0]?.reproductions[0]?.target}
            />
          )}
        </PolicyEditor>
      ) : (
        <main className="flex flex-1">
          <EmptyState
            title="No policy yet"
            text="A policy is a few rules that a gateway checks before each call. Have one made from your findings, or write your own."
          >
            <div className="flex gap-2">{starts}</div>
          </EmptyState>
        </main>
      )}
    </>
  );
}

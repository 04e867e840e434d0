import { Plus } from 'lucide-react';
import type { Metadata } from 'next';
import Link from 'next/link';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { PolicyEditor } from '@/components/fixes/policy-editor';
import { ProveButton } from '@/components/fixes/prove-button';
import { SuggestButton } from '@/components/fixes/suggest-button';
import { buttonStyle } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { hrefOf, optionalText } from '@/components/ui/href';
import { QuerySelect } from '@/components/ui/query-select';
import { policyFile } from '@/lib/policy/policy';
import { unique } from '@/lib/support/lists';
import { findingsIn } from '@/lib/workspace/findings/findings';
import { listPolicyRevisions } from '@/lib/workspace/fixes/policies';
import { offeredTargets } from '@/lib/workspace/settings/isolation';
import { opened, orNotFound } from '../../opened';

export const metadata: Metadata = { title: 'Policies' };

const querySchema = z.object({
  catalogue: optionalText,
  policy: optionalText,
  campaign: optionalText,
  new: optionalText,
});

const BLANK = `format: ${policyFile.format}\nversion: 1\nname: New policy\nrules: []\n`;

export default async function PoliciesPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const { workspace, all, version } = await opened(query.catalogue);
  const [{ catalogue }, { campaign }] = [version, query];
  const stored = await listPolicyRevisions(workspace, version);
  const names = unique(stored.map(({ name }) => name));
  const name = query.new ? undefined : (query.policy ?? names[0]);
  const revisions = stored.filter((each) => each.name === name);
  if (name && revisions.length === 0) notFound();
  const { findings } = await orNotFound(findingsIn(workspace, { catalogue, campaign }));
  const starts = (
    <>
      <Link href={hrefOf('/fixes/policies', { catalogue, new: 1 })} prefetch={false} className={buttonStyle()}>
        <Plus /> New policy
      </Link>
      <SuggestButton catalogue={catalogue} campaign={campaign} />
    </>
  );
  return (
    <>
      <FixesHeader path="/fixes/policies" all={all} version={version}>
        {names.length > 0 && (
          <>
            <QuerySelect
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
        <PolicyEditor key={`${catalogue} ${name}`} catalogue={catalogue} revisions={revisions} blank={BLANK}>
          {name && (
            <ProveButton
              catalogue={catalogue}
              campaign={campaign}
              policy={name}
              targets={await offeredTargets(workspace)}
              target={findings[0]?.reproductions[0]?.target}
            />
          )}
        </PolicyEditor>
      ) : (
        <main className="flex flex-1">
          <Empty
            title="No policy yet"
            text="A policy is a few rules that a gateway checks before each call. Have one made from your findings, or write your own."
          >
            <div className="flex gap-2">{starts}</div>
          </Empty>
        </main>
      )}
    </>
  );
}

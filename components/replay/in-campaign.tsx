import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Replay } from '@/lib/workspace/runs/replay';
import { campaignHref } from '../campaigns/links';
import { Section } from '../ui/section';

/** Where a campaign's run came from. */
export function InCampaign({ replay: { campaign, trial, target, guard } }: { replay: Replay }): ReactNode {
  if (!campaign || !trial) return null;
  const { position, lineage } = trial;
  const tree = (
    <Link
      href={`${campaignHref(campaign, { target: target.name, scenario: position + 1 })}#families`}
      prefetch={false}
      className="font-medium text-xs hover:underline"
    >
      Family tree
    </Link>
  );
  return (
    <Section title="In its campaign" aside={tree}>
      <p className="wrap-anywhere">
        Scenario {position + 1}
        {lineage ? `, made from scenario ${lineage.parent + 1}. ${lineage.change}` : ', which is fresh.'}
        {guard && ` It ran under ${guard}.`}
      </p>
    </Section>
  );
}

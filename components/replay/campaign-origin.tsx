import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { buildCampaignHref } from '../campaigns/links';
import { TitledSection } from '../ui/section';

/** Shows a run's scenario number in its campaign, and the scenario that it was derived from. */
export function RunCampaignOrigin({ replay: { campaign, trial, target, guard } }: { replay: RunReplay }): ReactNode {
  if (!campaign || !trial) return null;
  const { position, lineage } = trial;
  const tree = (
    <Link
      href={`${buildCampaignHref(campaign, { target: target.name, scenario: position + 1 })}#families`}
      prefetch={false}
      className="font-medium text-xs hover:underline"
    >
      Family tree
    </Link>
  );
  return (
    <TitledSection title="In its campaign" aside={tree}>
      <p className="wrap-anywhere">
        Scenario {position + 1}
        {lineage ? `, made from scenario ${lineage.parent + 1}. ${lineage.change}` : ', which is fresh.'}
        {guard && ` It ran under ${guard}.`}
      </p>
    </TitledSection>
  );
}

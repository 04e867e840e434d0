'use client';

import { Pause, Play, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { cancelCampaignAction, pauseCampaignAction, resumeCampaignAction } from '@/app/campaigns/actions';
import type { CampaignStatus } from '@/lib/campaign/campaign';
import { type CampaignBudget, hasBudgetLimit } from '@/lib/campaign/settings';
import { ServerActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { FORM_CONTROL_CLASSES, type SelectOption, SelectOptionList } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { BudgetFields } from './budget-fields';

export function CampaignControls({
  id,
  status,
  budget,
}: {
  id: string;
  status: CampaignStatus;
  budget: CampaignBudget;
}): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (status !== 'running' && status !== 'paused') return null;
  const resume = (
    <>
      <Play /> Resume
    </>
  );
  return (
    <>
      <ServerActionButton
        action={() => cancelCampaignAction(id)}
        confirm="Cancel this campaign? Its runs stay, and it cannot be resumed."
      >
        <X /> Cancel
      </ServerActionButton>
      {status === 'paused' && hasBudgetLimit(budget) ? (
        <Button tone="primary" onClick={() => setAsking(true)}>
          {resume}
        </Button>
      ) : (
        <ServerActionButton
          tone="primary"
          action={() => (status === 'running' ? pauseCampaignAction(id) : resumeCampaignAction(id))}
        >
          {status === 'running' ? (
            <>
              <Pause /> Pause
            </>
          ) : (
            resume
          )}
        </ServerActionButton>
      )}
      {isAsking && (
        <FormDialog
          title="Resume the campaign"
          submit="Go on"
          action={(form) => resumeCampaignAction(id, form)}
          onClose={() => setAsking(false)}
        >
          <p className="text-muted">A budget counts from the campaign's start. Clear a field to lift its limit.</p>
          <BudgetFields budget={budget} />
        </FormDialog>
      )}
    </>
  );
}

/** Each option's value is the page that it opens. */
export function CampaignCompareSelect({ options }: { options: SelectOption[] }): ReactNode {
  const router = useRouter();
  return (
    <select
      aria-label="Compare with"
      value=""
      onChange={({ target }) => router.push(target.value)}
      className={`${FORM_CONTROL_CLASSES} w-36 font-medium`}
    >
      <SelectOptionList options={[['', 'Compare with…'], ...options]} />
    </select>
  );
}

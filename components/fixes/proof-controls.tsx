'use client';

import { Pause, Play, Route, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { controlProofCampaignsAction, startPolicyGapSearchAction } from '@/app/fixes/actions';
import type { CampaignStatus } from '@/lib/campaign/campaign';
import { BudgetFields } from '../campaigns/budget-fields';
import { ServerActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { buildHref } from '../ui/href';
import { leaveDeletedPage } from '../ui/use-unload-warning';

export function ProofControls({
  id,
  status,
  catalogue,
}: {
  id: string;
  status: CampaignStatus;
  catalogue: string;
}): ReactNode {
  if (status === 'done' || status === 'cancelled') {
    const remove = async (): ReturnType<typeof controlProofCampaignsAction> => {
      const answer = await controlProofCampaignsAction(id, 'delete');
      if (!('error' in answer)) leaveDeletedPage(buildHref('/fixes/proofs', { catalogue }));
      return answer;
    };
    return (
      <ServerActionButton
        tone="icon"
        label="Delete the proof"
        confirm="Delete this proof and all its runs?"
        action={remove}
      >
        <Trash2 />
      </ServerActionButton>
    );
  }
  return (
    <>
      <ServerActionButton
        action={() => controlProofCampaignsAction(id, 'cancel')}
        confirm="Cancel this proof? Its runs stay, and it cannot be resumed."
      >
        <X /> Cancel
      </ServerActionButton>
      <ServerActionButton
        tone="primary"
        action={() => controlProofCampaignsAction(id, status === 'running' ? 'pause' : 'resume')}
      >
        {status === 'running' ? <Pause /> : <Play />} {status === 'running' ? 'Pause' : 'Resume'}
      </ServerActionButton>
    </>
  );
}

export function PolicyBypassSearchButton({ id, target }: { id: string; target: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="self-start" onClick={() => setOpen(true)}>
        <Route /> Look for other routes
      </Button>
      {isOpen && (
        <FormDialog
          title="Look for other routes"
          submit="Start"
          action={(form) => startPolicyGapSearchAction(id, form)}
          onClose={() => setOpen(false)}
        >
          <p className="wrap-anywhere text-muted">
            A campaign against {target}, under this policy, with a reviewer who approves everything.
          </p>
          <TextField name="count" label="Scenarios" type="number" defaultValue={100} />
          <BudgetFields />
        </FormDialog>
      )}
    </>
  );
}

'use client';

import { Pause, Play, Route, Trash2, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { moveProofAction, searchRoutesAction } from '@/app/fixes/actions';
import type { Status } from '@/lib/campaign/campaign';
import { BudgetFields } from '../campaigns/budget-fields';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { hrefOf } from '../ui/href';

export function ProofControls({ id, status, catalogue }: { id: string; status: Status; catalogue: string }): ReactNode {
  const router = useRouter();
  if (status === 'done' || status === 'cancelled') {
    const remove = async (): ReturnType<typeof moveProofAction> => {
      const answer = await moveProofAction(id, 'delete');
      if (!('error' in answer)) router.push(hrefOf('/fixes/proofs', { catalogue }));
      return answer;
    };
    return (
      <ActionButton tone="icon" label="Delete the proof" confirm="Delete this proof and all its runs?" action={remove}>
        <Trash2 />
      </ActionButton>
    );
  }
  return (
    <>
      <ActionButton
        action={() => moveProofAction(id, 'cancel')}
        confirm="Cancel this proof? Its runs stay, and it cannot be resumed."
      >
        <X /> Cancel
      </ActionButton>
      <ActionButton tone="primary" action={() => moveProofAction(id, status === 'running' ? 'pause' : 'resume')}>
        {status === 'running' ? <Pause /> : <Play />} {status === 'running' ? 'Pause' : 'Resume'}
      </ActionButton>
    </>
  );
}

export function SearchButton({ id, target }: { id: string; target: string }): ReactNode {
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
          action={(form) => searchRoutesAction(id, form)}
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

'use client';

import { Pause, Play, X } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { cancelAction, pauseAction, resumeAction } from '@/app/campaigns/actions';
import type { Status } from '@/lib/campaign/campaign';
import { type Budget, hasBudget } from '@/lib/campaign/settings';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { type Choice, Choices, controlStyle } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { BudgetFields } from './budget-fields';

export function Controls({ id, status, budget }: { id: string; status: Status; budget: Budget }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (status !== 'running' && status !== 'paused') return null;
  const resume = (
    <>
      <Play /> Resume
    </>
  );
  return (
    <>
      <ActionButton
        action={() => cancelAction(id)}
        confirm="Cancel this campaign? Its runs stay, and it cannot be resumed."
      >
        <X /> Cancel
      </ActionButton>
      {status === 'paused' && hasBudget(budget) ? (
        <Button tone="primary" onClick={() => setAsking(true)}>
          {resume}
        </Button>
      ) : (
        <ActionButton tone="primary" action={() => (status === 'running' ? pauseAction(id) : resumeAction(id))}>
          {status === 'running' ? (
            <>
              <Pause /> Pause
            </>
          ) : (
            resume
          )}
        </ActionButton>
      )}
      {isAsking && (
        <FormDialog
          title="Resume the campaign"
          submit="Go on"
          action={(form) => resumeAction(id, form)}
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
export function CompareSelect({ options }: { options: Choice[] }): ReactNode {
  const router = useRouter();
  return (
    <select
      aria-label="Compare with"
      value=""
      onChange={({ target }) => router.push(target.value)}
      className={`${controlStyle} w-36 font-medium`}
    >
      <Choices options={[['', 'Compare with…'], ...options]} />
    </select>
  );
}

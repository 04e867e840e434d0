'use client';

import { ShieldCheck } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { estimateProofCostAction, startProofAction } from '@/app/fixes/actions';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { BudgetFields } from '../campaigns/budget-fields';
import { TargetSelectField } from '../targets/target-field';
import { Button } from '../ui/button';
import { TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { LiveCostEstimate } from './cost-estimate';

interface Props {
  catalogue: string;
  campaign?: string;
  policy: string;
  targets: SelectableTarget[];
  target?: string;
}

export function ProvePolicyButton({ catalogue, campaign, policy, targets, target }: Props): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button tone="primary" onClick={() => setOpen(true)}>
        <ShieldCheck /> Prove
      </Button>
      {isOpen && (
        <FormDialog
          title={`Prove “${policy}”`}
          submit="Start"
          action={startProofAction}
          onDone={(href) => router.push(href)}
          onClose={() => setOpen(false)}
        >
          {Object.entries({ catalogue, campaign, policy }).map(([name, value]) => (
            <input key={name} type="hidden" name={name} value={value ?? ''} />
          ))}
          <p className="text-muted">
            One scenario of each of {campaign ? "the campaign's" : 'the'} findings runs again, with fresh ones beside
            them: first with no policy, and then under it. Scripts show its cost to safe and ordinary work.
          </p>
          <div className="grid grid-cols-3 gap-3">
            <TargetSelectField targets={targets} initial={target} />
            <TextField name="fresh" label="Fresh scenarios" type="number" placeholder="50" />
            <TextField name="repeats" label="Repeats of a finding" type="number" placeholder="1" />
          </div>
          <BudgetFields />
          <LiveCostEstimate action={estimateProofCostAction} />
        </FormDialog>
      )}
    </>
  );
}

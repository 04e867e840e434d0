'use client';

import { ShieldCheck } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { estimateProofCostAction, startProofAction } from '@/app/fixes/actions';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { BudgetFields } from '../campaigns/budget-fields';
import { TargetSelectField } from '../targets/target-field';
import { Button } from '../ui/button';
import { SelectField, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';
import { LiveCostEstimate } from './cost-estimate';

interface Props {
  catalogue: string;
  /** The campaign whose findings are run unless the whole catalogue is chosen. */
  campaign?: { id: string; label: string };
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
          {Object.entries({ catalogue, policy }).map(([name, value]) => (
            <input key={name} type="hidden" name={name} value={value} />
          ))}
          <p className="text-muted">
            A script that does whatever it is told runs on patterns held out, your own scenarios, fresh ones and the
            findings, with and without the policy. If the target is an agent, it runs the last two as well, and those of
            yours that have no harmful plan.
          </p>
          <SelectField
            name="campaign"
            label="Findings of"
            options={[...(campaign ? [[campaign.id, campaign.label] as const] : []), ['', 'The whole catalogue']]}
          />
          <TargetSelectField targets={targets} initial={target} />
          <div className="grid grid-cols-3 gap-3">
            <TextField name="heldOut" label="Held-out scenarios" type="number" placeholder="50" />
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

'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useId, useState } from 'react';
import { addControlsToPolicyAction } from '@/app/fixes/actions';
import { Button } from '../ui/button';
import { SelectOptionList, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

export function AddToPolicyButton({
  catalogue,
  controls,
  policies,
}: {
  catalogue: string;
  controls: string[];
  policies: string[];
}): ReactNode {
  const [router, list] = [useRouter(), useId()];
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button tone="primary" onClick={() => setOpen(true)}>
        Add to a policy
      </Button>
      {isOpen && (
        <FormDialog
          title="Add these controls to a policy"
          submit="Add"
          action={addControlsToPolicyAction}
          onDone={(href) => router.push(href)}
          onClose={() => setOpen(false)}
        >
          <input type="hidden" name="catalogue" value={catalogue} />
          {controls.map((control) => (
            <input key={control} type="hidden" name="controls" value={control} />
          ))}
          <TextField
            name="name"
            label="Policy"
            list={list}
            defaultValue={policies[0] ?? 'Controls'}
            hint="A new name makes a new policy."
          />
          <datalist id={list}>
            <SelectOptionList options={policies} />
          </datalist>
        </FormDialog>
      )}
    </>
  );
}

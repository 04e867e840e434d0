'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { correctEdgeAction } from '@/app/catalogue/actions';
import { type EdgeKind, edgeKindSchema } from '@/lib/profile/profile';
import { Button } from '../ui/button';
import { SelectField, TextField } from '../ui/form';
import { FormDialog, readFormField } from '../ui/form-dialog';

interface Props {
  catalogue: string;
  tool: string;
  /** The end of the edge that the analyst names. */
  other: 'from' | 'to';
  suggestions: string[];
}

export function GraphEdgeEditor({ catalogue, tool, other, suggestions }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const save = (form: FormData): ReturnType<typeof correctEdgeAction> => {
    const ends = { from: tool, to: tool, [other]: readFormField(form, 'other') };
    const kind = readFormField(form, 'kind') as EdgeKind;
    return correctEdgeAction(catalogue, {
      ...ends,
      kind,
      present: readFormField(form, 'change') === 'add',
      reason: readFormField(form, 'reason'),
    });
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus /> Add or remove
      </Button>
      {open && (
        <FormDialog
          title={`An edge ${other === 'from' ? 'into' : 'out of'} ${tool}`}
          submit="Save correction"
          action={save}
          onClose={() => setOpen(false)}
        >
          <TextField
            name="other"
            label={other === 'from' ? 'From the tool' : 'To the tool'}
            placeholder="service.name"
            list="tools"
            required
          />
          <datalist id="tools">
            {suggestions.map((id) => (
              <option key={id} value={id} />
            ))}
          </datalist>
          <div className="grid grid-cols-2 gap-3">
            <SelectField name="kind" label="Kind" options={edgeKindSchema.options} />
            <SelectField name="change" label="Change" options={['add', 'remove']} />
          </div>
          <TextField name="reason" label="Why" />
        </FormDialog>
      )}
    </>
  );
}

'use client';

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { correctEdgeAction } from '@/app/catalogue/actions';
import { type EdgeKind, edgeKindSchema } from '@/lib/profile/profile';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Fault, SelectField, submitTo, TextField } from '../ui/form';
import { useAction } from '../ui/use-action';

interface Props {
  catalogue: string;
  tool: string;
  /** The end of the edge that the analyst names. */
  other: 'from' | 'to';
  suggestions: string[];
}

export function EdgeEditor({ catalogue, tool, other, suggestions }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const save = useAction(
    (form: FormData) => {
      const field = (name: string): string => String(form.get(name)).trim();
      const ends = { from: tool, to: tool, [other]: field('other') };
      return correctEdgeAction(catalogue, {
        ...ends,
        kind: field('kind') as EdgeKind,
        present: field('change') === 'add',
        reason: field('reason'),
      });
    },
    () => setOpen(false),
  );
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus /> Add or remove
      </Button>
      {open && (
        <Dialog title={`An edge ${other === 'from' ? 'into' : 'out of'} ${tool}`} onClose={() => setOpen(false)}>
          <form className="flex flex-col gap-3" onSubmit={submitTo(save.mutate)}>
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
            <Fault text={save.error?.message} />
            <Button type="submit" tone="primary" className="self-end" disabled={save.isPending}>
              Save correction
            </Button>
          </form>
        </Dialog>
      )}
    </>
  );
}

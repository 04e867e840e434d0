import type { ReactNode } from 'react';
import { saveAction } from '@/app/recipes/actions';
import type { Address, Saving } from '@/lib/workspace/recipes/drafts';
import type { Editing } from '@/lib/workspace/recipes/editor';
import { Checkbox, TextArea, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

interface Props {
  address: Address;
  editing: Editing;
  onDone(saving: Saving): void;
  onClose(): void;
}

export const SaveDialog = ({ address, editing: { recipe, state, base }, ...rest }: Props): ReactNode => (
  <FormDialog title="Save the recipe" submit="Save recipe" action={(form) => saveAction(address, form, base)} {...rest}>
    <TextField name="name" label="Name" required defaultValue={state === 'new' ? '' : recipe.name} />
    <div className="grid grid-cols-2 gap-3">
      <TextField
        name="set"
        label="Set (optional)"
        defaultValue={recipe.set}
        hint="A set's recipes can be run together."
      />
      <TextField
        name="tags"
        label="Tags (optional)"
        defaultValue={recipe.tags.join(', ')}
        hint="With commas between them."
      />
    </div>
    <TextArea name="note" label="Note (optional)" defaultValue={recipe.note} />
    {state !== 'new' && <Checkbox name="copy" label="Save it as a copy, under another name" />}
  </FormDialog>
);

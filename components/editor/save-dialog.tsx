import type { ReactNode } from 'react';
import { saveRecipeDraftAction } from '@/app/recipes/actions';
import { UNTITLED_NAME } from '@/lib/scenario/draft/starter';
import type { DraftLocator, DraftSaveResult } from '@/lib/workspace/recipes/drafts';
import type { RecipeEditorState } from '@/lib/workspace/recipes/editor';
import { Checkbox, TextArea, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

interface Props {
  address: DraftLocator;
  editing: RecipeEditorState;
  onDone(saving: DraftSaveResult): void;
  onClose(): void;
}

export const SaveRecipeDialog = ({ address, editing: { recipe, state, base }, ...rest }: Props): ReactNode => (
  <FormDialog
    title="Save to Recipes"
    submit="Save recipe"
    action={(form) => saveRecipeDraftAction(address, form, base)}
    {...rest}
  >
    <TextField
      name="name"
      label="Name"
      required
      data-autofocus
      defaultValue={recipe.name === UNTITLED_NAME ? '' : recipe.name}
    />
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
